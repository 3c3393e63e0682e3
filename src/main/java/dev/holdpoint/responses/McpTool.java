package dev.holdpoint.responses;

import dev.holdpoint.api.Names;
import dev.holdpoint.protocol.Json;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

/** A request's tool of type {@code mcp}: one registered endpoint, and what the client wants of it. */
record McpTool(JsonNode spec) {

    McpTool {
        if (!Names.isValid(Items.label(spec))) {
            throw ApiError.invalid("tools", "An mcp tool's server_label must be the name of a registered endpoint.");
        }
        for (String field : List.of("authorization", "headers", "connector_id", "tunnel_id")) {
            if (spec.hasNonNull(field) && !spec.path(field).equals(Json.object())) {
                throw ApiError.unsupported(field, "The server and its credential are those of the endpoint that"
                        + " server_label names. Set a credential with PUT .../mcp/endpoints/{name}/credential.");
            }
        }
        // A filter that is misspelt must not pass for one that matches everything.
        Creation.expect(spec, "server_url", JsonNode::isString, "a string");
        Creation.expect(spec, "allowed_tools", allowed -> isNames(allowed) || isFilter(allowed),
                "an array of names, or an object with tool_names or read_only");
        Creation.expect(spec, "require_approval", McpTool::isApprovalSetting,
                "\"always\", \"never\", or an object with a filter under always or never");
    }

    String label() {
        return Items.label(spec);
    }

    /** The endpoint's query may be a secret that the client does not know, so it may be left out. */
    boolean mayName(URI registered) {
        String given = spec.path("server_url").stringValue(null);
        String whole = registered.toString();
        return given == null || Stream.of(whole, whole.split("\\?", 2)[0]).map(McpTool::plain)
                .anyMatch(plain(given.strip())::equals);
    }

    boolean allows(JsonNode definition) {
        JsonNode allowed = spec.path("allowed_tools");
        return !spec.hasNonNull("allowed_tools")
                || (allowed.isArray() ? names(allowed, definition) : matches(allowed, definition));
    }

    /** As at OpenAI, all that is not exempt is asked about. An exempt tool still meets the endpoint's consent rules. */
    boolean needsApproval(JsonNode definition) {
        JsonNode setting = spec.path("require_approval");
        return setting.isObject()
                ? matches(setting.path("always"), definition) || !matches(setting.path("never"), definition)
                : !setting.stringValue("").equals("never");
    }

    private static boolean matches(JsonNode filter, JsonNode definition) {
        boolean readOnly = definition.path("annotations").path("readOnlyHint").booleanValue(false);
        return filter.isObject() && filter.path("read_only").booleanValue(readOnly) == readOnly
                && (!filter.hasNonNull("tool_names") || names(filter.path("tool_names"), definition));
    }

    private static boolean names(JsonNode names, JsonNode definition) {
        return names.valueStream().anyMatch(definition.path("name")::equals);
    }

    private static boolean isApprovalSetting(JsonNode setting) {
        return isAlwaysOrNever(setting.stringValue("")) || (setting.isObject() && setting.propertyStream()
                .allMatch(side -> isAlwaysOrNever(side.getKey())
                        && (side.getValue().isNull() || isFilter(side.getValue()))));
    }

    private static boolean isAlwaysOrNever(String word) {
        return word.equals("always") || word.equals("never");
    }

    private static boolean isFilter(JsonNode filter) {
        return filter.isObject() && filter.propertyStream().allMatch(field -> switch (field.getKey()) {
            case "tool_names" -> field.getValue().isNull() || isNames(field.getValue());
            case "read_only" -> field.getValue().isNull() || field.getValue().isBoolean();
            default -> false;
        });
    }

    private static boolean isNames(JsonNode names) {
        return names.isArray() && names.valueStream().allMatch(JsonNode::isString);
    }

    private static String plain(String url) {
        return StringUtils.trimTrailingCharacter(url, '/');
    }

    @Override
    public String toString() {
        return "McpTool[" + label() + "]";
    }
}
