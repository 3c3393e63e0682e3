package dev.holdpoint.responses;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.store.Ids;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The items of the response that is being made, and the events that tell a streaming client of them. */
final class Output {

    private static final Pattern ABOUT_CONTENT = Pattern
            .compile("response\\.(content_part|output_text|refusal|reasoning_text)\\..*");

    private final List<ObjectNode> items = new ArrayList<>();
    private final Set<String> ids = new HashSet<>();
    private final Set<Integer> unfinished = new HashSet<>();
    private final Listener listener;

    Output(Listener listener) {
        this.listener = listener;
    }

    Listener listener() {
        return listener;
    }

    List<ObjectNode> items() {
        return items;
    }

    boolean isAt(int index, JsonNode item) {
        return items.get(index).path("id").equals(item.path("id"));
    }

    /** Returns the item's index. SDKs need each id to be unique, which two answers of a model do not promise. */
    int begin(ObjectNode item) {
        if (Items.id(item).isEmpty() || !ids.add(Items.id(item))) {
            item.put("id", Items.newId("item", Ids.next()));
        }
        int index = items.size();
        items.add(item);
        unfinished.add(index);
        listener.send(event("output_item.added").put("output_index", index).set("item", item));
        return index;
    }

    void tell(int index, ObjectNode event) {
        if (!event.has("content_index") && ABOUT_CONTENT.matcher(Items.type(event)).matches()) {
            event.put("content_index", 0);
        }
        listener.send(event.put("output_index", index).put("item_id", Items.id(items.get(index))));
    }

    void end(int index, ObjectNode item) {
        items.set(index, item.put("id", Items.id(items.get(index))));
        unfinished.remove(index);
        listener.send(event("output_item.done").put("output_index", index).set("item", item));
    }

    /** Adds an item that is already whole, with the events that would have built it. */
    void add(ObjectNode item) {
        int index;
        switch (Items.type(item)) {
            case "message" -> {
                index = begin(Items.copy(item).put("status", "in_progress").set("content", item.arrayNode()));
                for (int part = 0; part < item.path("content").size(); part++) {
                    tellPart(index, part, item.path("content").path(part));
                }
            }
            case Items.FUNCTION_CALL -> index = beginCall(item, "function_call_arguments");
            case Items.LIST_TOOLS -> {
                index = begin(Items.copy(item).set("tools", item.arrayNode()));
                tell(index, event("mcp_list_tools.in_progress"));
                tell(index, event("mcp_list_tools.completed"));
            }
            default -> index = begin(item);
        }
        end(index, item);
    }

    int beginMcpCall(ObjectNode item) {
        int index = beginCall(Items.copy(item).putNull("output").putNull("error"), "mcp_call_arguments");
        tell(index, event("mcp_call.in_progress"));
        return index;
    }

    void endMcpCall(int index, ObjectNode item) {
        if (!Items.isOpen(item)) {
            tell(index, event("mcp_call." + Items.status(item)));
        }
        end(index, item);
    }

    /** Marks what the model left half said. A tool call that is under way stays open, for the next turn. */
    void cutShort() {
        unfinished.stream().map(items::get).filter(item -> !Items.isMcp(item))
                .forEach(item -> item.put("status", "incomplete"));
    }

    static ObjectNode event(String name) {
        return Json.object().put("type", "response." + name);
    }

    private int beginCall(ObjectNode item, String events) {
        int index = begin(Items.copy(item).put("status", "in_progress").put("arguments", ""));
        tell(index, event(events + ".delta").put("delta", Items.arguments(item)));
        tell(index, event(events + ".done").put("arguments", Items.arguments(item)));
        // Should the response fail now, the next turn must find the whole call.
        items.get(index).put("arguments", Items.arguments(item));
        return index;
    }

    private void tellPart(int index, int position, JsonNode part) {
        boolean isText = Items.type(part).equals("output_text");
        Function<String, ObjectNode> about = name -> event(name).put("content_index", position);
        tell(index, about.apply("content_part.added").set("part", isText ? Items.copy(part).put("text", "") : part));
        if (isText) {
            String text = part.path("text").stringValue("");
            ArrayNode none = Json.MAPPER.createArrayNode();
            tell(index, about.apply("output_text.delta").put("delta", text).set("logprobs", none));
            tell(index, about.apply("output_text.done").put("text", text).set("logprobs", none));
        }
        tell(index, about.apply("content_part.done").set("part", part));
    }
}
