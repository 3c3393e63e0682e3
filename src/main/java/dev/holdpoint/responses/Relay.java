package dev.holdpoint.responses;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Sorts one answer of the model: calls of MCP tools are held back for the loop, and all else goes to the client. */
final class Relay {

    private final Output output;
    private final Predicate<JsonNode> isMcpCall;
    private final List<ObjectNode> mcpCalls = new ArrayList<>();

    /** Where each item that is still streaming stands in our output. */
    private final Map<String, Integer> underWay = new HashMap<>();
    private boolean streamed;
    private boolean needsClient;

    Relay(Output output, Predicate<JsonNode> isMcpCall) {
        this.output = output;
        this.isMcpCall = isMcpCall;
    }

    List<ObjectNode> mcpCalls() {
        return mcpCalls;
    }

    /** Whether the model called a tool that only the client can run. */
    boolean needsClient() {
        return needsClient;
    }

    void accepted() {
        output.listener().open();
    }

    void event(ObjectNode event) {
        output.listener().requirePresent();
        String type = Items.type(event);
        String key = keyOf(event);
        if (!(event.path("item") instanceof ObjectNode item)) {
            Integer index = underWay.get(key);
            if (index != null) {
                output.tell(index, event);
            }
        } else if (type.equals("response.output_item.done")) {
            streamed = true;
            take(item, underWay.remove(key));
        } else if (type.equals("response.output_item.added") && isForClient(item)) {
            underWay.put(key, output.begin(item));
        }
    }

    /** A server that did not stream its items gives them only here. */
    void finished(JsonNode response) {
        for (JsonNode node : response.path("output")) {
            if (node instanceof ObjectNode item) {
                Integer index = underWay.values().stream().filter(at -> output.isAt(at, item)).findAny().orElse(null);
                if (underWay.values().remove(index) || !streamed) {
                    take(item, index);
                }
            }
        }
    }

    private void take(ObjectNode item, @Nullable Integer index) {
        if (index != null) {
            output.end(index, item);
        } else if (isMcpCall.test(item)) {
            mcpCalls.add(item);
        } else if (isForClient(item)) {
            output.add(item);
        }
        needsClient |= isForClient(item) && item.has("call_id");
    }

    /** An {@code mcp_*} item from the model server would pass for one of ours, so it goes nowhere. */
    private boolean isForClient(JsonNode item) {
        return !isMcpCall.test(item) && !Items.isMcp(item);
    }

    /** llama.cpp leaves out {@code output_index}, and knows a function call by its {@code call_id} alone. */
    private static String keyOf(JsonNode event) {
        JsonNode item = event.path("item");
        return Stream.of(event.path("output_index"), event.path("item_id"), item.path("id"), item.path("call_id"))
                .filter(JsonNode::isValueNode).findFirst().map(JsonNode::toString).orElse("");
    }
}
