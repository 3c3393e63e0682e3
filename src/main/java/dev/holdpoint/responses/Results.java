package dev.holdpoint.responses;

import static java.util.stream.Collectors.joining;

import dev.holdpoint.protocol.Json;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** An MCP result as the text that a function's output must be. */
final class Results {

    private Results() {}

    /** The result's content blocks, with its structured content if no text repeats that, and then the notice. */
    static ArrayNode content(JsonNode result, String notice) {
        ArrayNode content = Json.MAPPER.createArrayNode();
        result.path("content").forEach(block -> content.add(withoutBinary(block)));
        JsonNode structured = result.path("structuredContent");
        if (result.hasNonNull("structuredContent")
                && content.valueStream().noneMatch(block -> repeats(block, structured))) {
            content.add(textBlock(structured.toString()));
        }
        return notice.isEmpty() ? content : content.add(textBlock(notice));
    }

    static String text(JsonNode content) {
        return content.isArray()
                ? content.valueStream().map(Results::text).collect(joining("\n"))
                : content.isString() ? content.stringValue() : content.path("text").stringValue(content.toString());
    }

    /** What the model is told of an {@code mcp_call}. Older clients hold its error as a string. */
    static String told(JsonNode mcpCall) {
        JsonNode error = mcpCall.path("error");
        if (!mcpCall.hasNonNull("error")) {
            return mcpCall.path("output").stringValue(Items.isOpen(mcpCall) ? "The tool has not finished." : "");
        }
        return "Error: " + text(
                error.has("content") ? error.path("content") : error.has("message") ? error.path("message") : error);
    }

    private static boolean repeats(JsonNode block, JsonNode structured) {
        try {
            JsonNode text = block.path("text");
            // Python's SDK wraps a plain value as {"result": value}.
            return (structured.size() == 1 && text.isString() && text.equals(structured.path("result")))
                    || Json.MAPPER.readTree(text.stringValue("")).equals(structured);
        } catch (JacksonException _) {
            return false;
        }
    }

    /** Base64 means nothing to a model, and one picture of it would fill its context. */
    private static JsonNode withoutBinary(JsonNode block) {
        JsonNode holder = block.has("resource") ? block.path("resource") : block;
        return holder.has("data") || holder.has("blob")
                ? textBlock("[Binary content of type %s is not shown.]"
                        .formatted(holder.path("mimeType").stringValue("unknown")))
                : block;
    }

    private static ObjectNode textBlock(String text) {
        return Json.object().put("type", "text").put("text", text);
    }
}
