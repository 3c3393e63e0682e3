package dev.holdpoint.responses;

import dev.holdpoint.protocol.Json;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads the items of a conversation. They stay JSON trees, so that what we do not know passes through. */
final class Items {

    static final String FUNCTION_CALL = "function_call";
    static final String LIST_TOOLS = "mcp_list_tools";
    static final String CALL = "mcp_call";
    static final String APPROVAL_REQUEST = "mcp_approval_request";
    static final String APPROVAL_RESPONSE = "mcp_approval_response";

    private static final Pattern UUID_DIGITS = Pattern.compile("[0-9a-f]{32}");

    private Items() {}

    static String type(JsonNode item) {
        return item.path("type").stringValue("");
    }

    static String id(JsonNode item) {
        return item.path("id").stringValue("");
    }

    static String name(JsonNode item) {
        return item.path("name").stringValue("");
    }

    static String label(JsonNode item) {
        return item.path("server_label").stringValue("");
    }

    static String status(JsonNode item) {
        return item.path("status").stringValue("");
    }

    static String arguments(JsonNode item) {
        return item.path("arguments").stringValue("");
    }

    static String approvalId(JsonNode item) {
        return item.path("approval_request_id").stringValue("");
    }

    static boolean isMcp(JsonNode item) {
        return type(item).startsWith("mcp_");
    }

    /** Whether this is an {@code mcp_call} that had not ended when it was written. */
    static boolean isOpen(JsonNode item) {
        return status(item).equals("in_progress") || status(item).equals("calling");
    }

    static boolean isRefusal(JsonNode item) {
        return type(item).equals(APPROVAL_RESPONSE) && !item.path("approve").booleanValue(false);
    }

    static boolean isAssistantMessage(JsonNode item) {
        return item.path("role").stringValue("").equals("assistant");
    }

    /** What all the items about one tool call share. In ours, it is the id of the call. */
    static String callKey(JsonNode item) {
        String id = approvalId(item).isEmpty() ? id(item) : approvalId(item);
        return id.substring(id.indexOf('_') + 1);
    }

    static String newId(String prefix, UUID id) {
        return prefix + "_" + id.toString().replace("-", "");
    }

    /** The UUID that these digits of an id stand for, if they are ours. */
    static Optional<UUID> uuid(String digits) {
        return UUID_DIGITS.matcher(digits).matches()
                ? Optional.of(new UUID(HexFormat.fromHexDigitsToLong(digits, 0, 16),
                        HexFormat.fromHexDigitsToLong(digits, 16, 32)))
                : Optional.empty();
    }

    /** A copy whose own fields may be changed. */
    static ObjectNode copy(JsonNode item) {
        ObjectNode copy = Json.object();
        item.forEachEntry(copy::set);
        return copy;
    }
}
