package dev.holdpoint.responses;

import dev.holdpoint.protocol.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A request to create a response. Only what the door acts on is checked: the rest is the model server's to judge.
 *
 * @param decisions the approval responses that are new, and not part of a conversation that is sent again, by call key
 */
record Creation(ObjectNode body, List<JsonNode> input, Map<String, JsonNode> decisions) {

    /** What the model server must not see, or sees only as we rewrite it. */
    private static final List<String> OURS = List.of("input", "tools", "tool_choice", "previous_response_id", "store",
            "stream", "max_tool_calls", "metadata", "background", "conversation");

    static Creation read(JsonNode json) {
        if (!(json instanceof ObjectNode body)) {
            throw new ApiError(400, "invalid_value", "The body must be a JSON object.");
        }
        expect(body, "previous_response_id", JsonNode::isString, "a string");
        expect(body, "tools", tools -> tools.isArray() && tools.valueStream().allMatch(JsonNode::isObject),
                "an array of objects");
        expect(body, "store", JsonNode::isBoolean, "true or false");
        expect(body, "stream", JsonNode::isBoolean, "true or false");
        expect(body, "max_tool_calls", limit -> limit.isInt() && limit.intValue() >= 0, "a whole number");
        expect(body, "max_output_tokens", limit -> limit.isInt() && limit.intValue() > 0, "a whole number above 0");
        expect(body, "input",
                input -> input.isString() || (input.isArray() && input.valueStream().allMatch(JsonNode::isObject)),
                "a string or an array of items");
        if (body.hasNonNull("conversation")) {
            throw ApiError.unsupported("conversation", "Use previous_response_id.");
        }
        if (body.path("background").booleanValue(false)) {
            throw ApiError.unsupported("background",
                    "Use stream. A tool call that pauses outlives its response anyway.");
        }
        List<JsonNode> input = itemsIn(body.path("input"));
        if (input.isEmpty() && !body.hasNonNull("previous_response_id") && !body.hasNonNull("prompt")) {
            throw ApiError.invalid("input", "'input' is required, unless there is a previous_response_id.");
        }
        return new Creation(body, input, decisionsIn(input));
    }

    @Nullable
    String previousId() {
        return body.path("previous_response_id").stringValue(null);
    }

    boolean stores() {
        return body.path("store").booleanValue(true);
    }

    boolean streams() {
        return body.path("stream").booleanValue(false);
    }

    /** Whether this takes up a turn that had stopped for its tools, so that the model's first round lies behind. */
    boolean continuesLoop() {
        return !decisions.isEmpty() || (input.isEmpty() && previousId() != null);
    }

    /** Whether this has nothing new for the model but what becomes of its tool calls. */
    boolean onlyResumes() {
        return continuesLoop() && input.reversed().stream().takeWhile(item -> !isOutput(item) && !isRequest(item))
                .allMatch(Creation::isDecision);
    }

    List<JsonNode> fresh() {
        return fresh(input);
    }

    /** Such a request need not repeat the model and the tools. */
    Creation following(JsonNode previous) {
        ObjectNode whole = Items.copy(body);
        for (String field : List.of("model", "tools")) {
            if (continuesLoop() && !whole.hasNonNull(field)) {
                whole.set(field, previous.get(field));
            }
        }
        return new Creation(whole, input, decisions);
    }

    /** An approval is bound to a request that this very conversation showed. */
    void requireKnownApprovals(List<JsonNode> conversation) {
        Set<String> shown = conversation.stream().filter(Creation::isRequest)
                .map(Items::id).collect(Collectors.toSet());
        if (!input.stream().filter(Creation::isDecision).map(Items::approvalId).allMatch(shown::contains)) {
            throw unknownApproval();
        }
    }

    /** The model server keeps nothing: the history is ours, and sealed. */
    ObjectNode forModel() {
        ObjectNode request = Items.copy(body).remove(OURS).put("store", false);
        return streams() ? request.put("stream", true) : request;
    }

    static ApiError unknownApproval() {
        return ApiError.invalid("input", "An approval_request_id names no mcp_approval_request of this conversation and"
                + " subject. Send the id of that item, with the previous_response_id of the response that held it.");
    }

    static void expect(JsonNode object, String field, Predicate<JsonNode> valid, String what) {
        if (object.hasNonNull(field) && !valid.test(object.path(field))) {
            throw ApiError.invalid(field, "'" + field + "' must be " + what + ".");
        }
    }

    private static List<JsonNode> itemsIn(JsonNode input) {
        if (input.isString()) {
            return List.of(Json.object().put("type", "message").put("role", "user").set("content", input));
        }
        for (JsonNode item : input) {
            if (Items.type(item).equals("item_reference")
                    || (!item.hasNonNull("type") && !item.has("role") && item.has("id"))) {
                throw ApiError.unsupported("item_reference", "Send the item itself, or use previous_response_id.");
            }
            if (isDecision(item) && (Items.approvalId(item).isBlank() || !item.path("approve").isBoolean())) {
                throw ApiError.invalid("input",
                        "An mcp_approval_response needs an approval_request_id, and approve: true or false.");
            }
        }
        return input.valueStream().map(Creation::typed).toList();
    }

    /** A message may leave out its type, but llama.cpp does not take one from the assistant that does. */
    private static JsonNode typed(JsonNode item) {
        return item.has("role") && !item.hasNonNull("type") ? Items.copy(item).put("type", "message") : item;
    }

    private static Map<String, JsonNode> decisionsIn(List<JsonNode> input) {
        var decisions = new LinkedHashMap<String, JsonNode>();
        for (JsonNode item : fresh(input)) {
            JsonNode earlier = isDecision(item) ? decisions.putIfAbsent(Items.callKey(item), item) : null;
            if (earlier != null && Items.isRefusal(earlier) != Items.isRefusal(item)) {
                throw ApiError.invalid("input", "One approval request is both approved and refused. Send one answer.");
            }
        }
        return decisions;
    }

    /** What follows the model's last message or call. Clients put their decisions among the approval requests too. */
    private static List<JsonNode> fresh(List<JsonNode> input) {
        int start = input.size();
        while (start > 0 && !isOutput(input.get(start - 1))) {
            start--;
        }
        return input.subList(start, input.size());
    }

    private static boolean isOutput(JsonNode item) {
        return Items.isAssistantMessage(item) || Items.type(item).endsWith("_call");
    }

    private static boolean isRequest(JsonNode item) {
        return Items.type(item).equals(Items.APPROVAL_REQUEST);
    }

    private static boolean isDecision(JsonNode item) {
        return Items.type(item).equals(Items.APPROVAL_RESPONSE);
    }

    @Override
    public String toString() {
        return "Creation[]";
    }
}
