package dev.holdpoint.responses;

import dev.holdpoint.protocol.Json;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * A request's {@code tool_choice}, in terms of functions. One that forces a call holds for the first round only, or the
 * model could never stop calling.
 */
record ToolChoice(JsonNode first, JsonNode later) {

    private static final JsonNode AUTO = StringNode.valueOf("auto");
    private static final JsonNode REQUIRED = StringNode.valueOf("required");

    static ToolChoice of(JsonNode choice, Toolbox toolbox) {
        if (Items.type(choice).equals("mcp")) {
            List<JsonNode> functions = functions(choice, toolbox);
            if (functions.isEmpty()) {
                throw ApiError.invalid("tool_choice", "tool_choice names an MCP tool that is not on offer. Check"
                        + " tools, allowed_tools and the endpoint's consent rules.");
            }
            // Not every model server knows allowed_tools, so it is the last resort.
            return new ToolChoice(functions.size() == toolbox.forModel().size()
                    ? REQUIRED
                    : functions.size() == 1 ? functions.getFirst() : among(functions, REQUIRED), AUTO);
        }
        if (Items.type(choice).equals("allowed_tools")) {
            List<JsonNode> allowed = choice.path("tools").valueStream()
                    .flatMap(tool -> Items.type(tool).equals("mcp")
                            ? functions(tool, toolbox).stream()
                            : Stream.of(tool))
                    .toList();
            return new ToolChoice(among(allowed, choice.has("mode") ? choice.path("mode") : AUTO),
                    among(allowed, AUTO));
        }
        JsonNode given = choice.isMissingNode() || choice.isNull() ? AUTO : choice;
        return new ToolChoice(given, given.isObject() || given.equals(REQUIRED) ? AUTO : given);
    }

    private static List<JsonNode> functions(JsonNode reference, Toolbox toolbox) {
        return toolbox.functions(Items.label(reference), reference.path("name").stringValue(null)).stream()
                .<JsonNode>map(name -> Json.object().put("type", "function").put("name", name)).toList();
    }

    private static JsonNode among(List<JsonNode> tools, JsonNode mode) {
        ObjectNode choice = Json.object().put("type", "allowed_tools").set("mode", mode);
        choice.putArray("tools").addAll(tools);
        return choice;
    }
}
