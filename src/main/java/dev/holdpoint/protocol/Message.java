package dev.holdpoint.protocol;

import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** One JSON-RPC message. Ids stay JSON nodes, so that they are echoed with their type. */
public sealed interface Message {

    /** Absent {@code params} are read as an empty object. */
    record Request(JsonNode id, String method, ObjectNode params) implements Message {}

    record Notification(String method, ObjectNode params) implements Message {}

    sealed interface Response extends Message {
        JsonNode id();
    }

    record Success(JsonNode id, JsonNode result) implements Response {}

    /** The id is a null node when the peer could not read the request's. */
    record Failure(JsonNode id, JsonNode error) implements Response {

        public Failure(JsonNode id, int code, String message) {
            this(id, Json.object().put("code", code).put("message", message));
        }

        public int code() {
            return error.path("code").asInt(0);
        }

        public String text() {
            return error.path("message").asString("");
        }
    }

    /** Reads one message, or the batch that revision 2025-03-26 allows. Throws {@link MalformedMessage}. */
    static List<Message> readAll(byte[] json) {
        JsonNode tree;
        try {
            tree = Json.PEER.readTree(json);
        } catch (StreamConstraintsException e) {
            throw new MalformedMessage(ErrorCodes.PARSE_ERROR,
                    "JSON that nests over " + Json.MAX_PEER_DEPTH + " levels deep, has over " + Json.MAX_PEER_TOKENS
                            + " names and values, or has an overlong name or number");
        } catch (JacksonException _) {
            throw new MalformedMessage(ErrorCodes.PARSE_ERROR, "text that is not JSON");
        }
        return allIn(tree);
    }

    /** As {@link #readAll}, for JSON that has been parsed. */
    static List<Message> allIn(JsonNode tree) {
        return tree.isArray() && !tree.isEmpty() ? tree.valueStream().map(Message::of).toList() : List.of(of(tree));
    }

    /** A request is told from a response by its method, since both sides may choose the same id. */
    static Message of(JsonNode json) {
        JsonNode id = json.hasNonNull("id") ? json.get("id") : NullNode.getInstance();
        if (json.path("method").isString() && (!json.hasNonNull("params") || json.get("params").isObject())) {
            String method = json.get("method").asString();
            ObjectNode params = json.get("params") instanceof ObjectNode given ? given : Json.object();
            return id.isNull() ? new Notification(method, params) : new Request(id, method, params);
        }
        if (json.path("error").path("code").isNumber()) {
            return new Failure(id, json.get("error"));
        }
        if (json.path("result").isObject() && !id.isNull()) {
            return new Success(id, json.get("result"));
        }
        throw new MalformedMessage(ErrorCodes.INVALID_REQUEST, "JSON that is not a JSON-RPC message");
    }

    default ObjectNode toJson() {
        ObjectNode json = Json.object().put("jsonrpc", "2.0");
        return switch (this) {
            case Request(var id, var method, var params) ->
                json.set("id", id).put("method", method).set("params", params);
            case Notification(var method, var params) -> json.put("method", method).set("params", params);
            case Success(var id, var result) -> json.set("id", id).set("result", result);
            case Failure(var id, var error) -> json.set("id", id).set("error", error);
        };
    }

    default byte[] bytes() {
        return Json.bytes(toJson());
    }
}
