package dev.holdpoint.responses;

import java.util.LinkedHashMap;
import java.util.List;

import tools.jackson.databind.JsonNode;

/** The tool calls of a conversation whose end it does not tell yet. */
final class Backlog {

    private Backlog() {}

    /**
     * The last item about each, oldest call first.
     *
     * @param undelivered how many items at the end are new. A refusal there has yet to reach its call, so ends nothing
     */
    static List<JsonNode> of(List<? extends JsonNode> conversation, int undelivered) {
        var open = new LinkedHashMap<String, JsonNode>();
        for (int i = 0; i < conversation.size(); i++) {
            JsonNode item = conversation.get(i);
            String type = Items.type(item);
            String key = Items.callKey(item);
            if (type.equals(Items.APPROVAL_REQUEST) || (type.equals(Items.CALL) && Items.isOpen(item))) {
                open.put(key, item);
            } else if (type.equals(Items.CALL) || (Items.isRefusal(item) && i < conversation.size() - undelivered)) {
                open.remove(key);
            }
        }
        return List.copyOf(open.values());
    }
}
