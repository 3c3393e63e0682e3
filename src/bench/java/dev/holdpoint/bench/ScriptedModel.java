package dev.holdpoint.bench;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** A model that speaks the Responses API. It passes the user's text to the first tool, then repeats the tool's output. */
final class ScriptedModel {

    private ScriptedModel() {}

    static String respond(JsonNode request) {
        JsonNode input = request.get("input");
        JsonNode last = input.isArray() ? input.get(input.size() - 1) : input;
        String item = last.has("output") ? message(textOf(last.get("output"))) : toolCall(request, textOf(last));
        return "{\"id\":\"resp_1\",\"object\":\"response\",\"created_at\":1,\"model\":\"scripted\",\"status\":"
                + "\"completed\",\"output\":[" + item
                + "],\"usage\":{\"input_tokens\":1,\"output_tokens\":1,\"total_tokens\":2}}";
    }

    private static String toolCall(JsonNode request, String text) {
        return "{\"type\":\"function_call\",\"id\":\"fc_1\",\"status\":\"completed\",\"call_id\":\"call_" + text
                + "\",\"name\":" + request.at("/tools/0/name") + ",\"arguments\":"
                + StringNode.valueOf("{\"text\":\"" + text + "\"}") + "}";
    }

    private static String message(String text) {
        return "{\"type\":\"message\",\"id\":\"msg_1\",\"status\":\"completed\",\"role\":\"assistant\",\"content\":"
                + "[{\"type\":\"output_text\",\"annotations\":[],\"text\":" + StringNode.valueOf(text) + "}]}";
    }

    /** The API allows a string wherever it allows a message or a list of parts. */
    private static String textOf(JsonNode node) {
        JsonNode content = node.has("content") ? node.get("content") : node;
        return (content.isArray() ? content.at("/0/text") : content).asString();
    }
}
