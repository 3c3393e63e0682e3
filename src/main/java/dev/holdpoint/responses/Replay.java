package dev.holdpoint.responses;

import dev.holdpoint.protocol.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A conversation as the model sees it. No {@code mcp_*} item is left: each tool call becomes a function call and its
 * output, with nothing between them.
 */
final class Replay {

    private static final String WAITING = "Waiting for the user's approval. The tool has not run; do not report it as done.";
    private static final String DECLINED = "The user declined this call, so the tool did not run.";
    private static final String LATE = "This is what became of the earlier call that had not finished. It was not run again.\n";

    private final ArrayNode input = Json.MAPPER.createArrayNode();

    /** The client's own calls wait here for ours of the same round, so that their outputs follow them directly. */
    private final List<JsonNode> clientCalls = new ArrayList<>();
    private final Map<String, Intent> intents = new HashMap<>();
    private final Set<String> ended = new HashSet<>();

    /** Outputs that the model has said nothing about yet, and that news may therefore replace. */
    private final Map<String, ObjectNode> unspoken = new HashMap<>();

    private Replay() {}

    static ArrayNode of(List<? extends JsonNode> conversation) {
        var replay = new Replay();
        conversation.forEach(replay::take);
        return replay.input.addAll(replay.clientCalls);
    }

    private void take(JsonNode item) {
        String key = Items.callKey(item);
        switch (Items.type(item)) {
            case Items.CALL -> {
                tell(key, Intent.of(item), Results.told(item));
                if (!Items.isOpen(item)) {
                    ended.add(key);
                }
            }
            case Items.APPROVAL_REQUEST -> {
                if (!intents.containsKey(key)) {
                    tell(key, Intent.of(item), WAITING);
                }
            }
            case Items.APPROVAL_RESPONSE -> {
                Intent intent = intents.get(key);
                if (intent != null && Items.isRefusal(item) && ended.add(key)) {
                    String reason = item.path("reason").stringValue("");
                    tell(key, intent, DECLINED + (reason.isBlank() ? "" : " Their reason: " + reason));
                }
            }
            default -> {
                if (isUsable(item)) {
                    pass(item);
                }
            }
        }
    }

    private void pass(JsonNode item) {
        if (Items.type(item).equals(Items.FUNCTION_CALL)) {
            clientCalls.add(item);
            return;
        }
        if (Items.isAssistantMessage(item)) {
            unspoken.clear();
        }
        input.addAll(clientCalls).add(item);
        clientCalls.clear();
    }

    private void tell(String key, Intent intent, String text) {
        boolean late = intents.putIfAbsent(key, intent) != null;
        ObjectNode output = unspoken.get(key);
        if (output != null) {
            output.put("output", output.path("output").stringValue("").startsWith(LATE) ? LATE + text : text);
            return;
        }
        String callId = late || intent.modelCallId() == null ? "call_at_" + input.size() : intent.modelCallId();
        input.addObject().put("type", Items.FUNCTION_CALL).put("call_id", callId)
                .put("name", FunctionNames.of(intent.label(), intent.tool())).put("arguments", intent.arguments());
        unspoken.put(key, input.addObject().put("type", "function_call_output").put("call_id", callId).put("output",
                late ? LATE + text : text));
    }

    private static boolean isUsable(JsonNode item) {
        boolean cutShort = Items.status(item).equals("incomplete");
        return switch (Items.type(item)) {
            // The model server stores nothing, so it could not look such an item up by its id.
            case "reasoning" -> item.hasNonNull("encrypted_content") || !item.path("content").isEmpty();
            case Items.FUNCTION_CALL -> !cutShort;
            case "message" -> !cutShort || !item.path("content").isEmpty();
            default -> !Items.isMcp(item);
        };
    }
}
