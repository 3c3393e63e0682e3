package dev.holdpoint.testing.servers;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Message;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A call as a scripted tool sees it. The same tool works in every era, and as a task. */
public abstract class ToolCall {

    /** Thrown by a tool to answer with a JSON-RPC error. */
    public static final class Refusal extends RuntimeException {

        final ObjectNode error;

        public Refusal(int code, String message, JsonNode data) {
            error = Json.object().put("code", code).put("message", message);
            if (data != null) {
                error.set("data", data);
            }
        }
    }

    /** Thrown by {@link #ask} when the server stops waiting. Uncaught, it becomes an {@code isError} result. */
    public static final class TimedOut extends RuntimeException {}

    /** Thrown by {@link #ask} when the session or task is ended, which ends the tool. */
    static final class Ended extends RuntimeException {}

    private final ScriptedServer server;
    private final Received request;

    ToolCall(ScriptedServer server, Received request) {
        this.server = server;
        this.request = request;
    }

    public static ObjectNode text(String text) {
        ObjectNode result = Json.object();
        result.putArray("content").addObject().put("type", "text").put("text", text);
        return result;
    }

    public static ObjectNode form(String message, String schema) {
        return request("elicitation/create",
                Json.object().put("message", message).set("requestedSchema", Json.MAPPER.readTree(schema)));
    }

    public static ObjectNode link(String message, String url) {
        return request("elicitation/create", Json.object().put("mode", "url").put("message", message).put("url", url)
                .put("elicitationId", "link-1"));
    }

    public static ObjectNode request(String method, JsonNode params) {
        return Json.object().put("method", method).set("params", params);
    }

    public Received request() {
        return request;
    }

    public JsonNode arguments() {
        return request.params().has("arguments") ? request.params().get("arguments") : Json.object();
    }

    /** The client's result, or its error. Under 2026 the tool runs again from its start for each answer. */
    public JsonNode ask(ObjectNode ask) {
        return askAll(Map.of("confirm", ask)).get("confirm");
    }

    /** Several asks at once: one round, or several requests on one stream. */
    public abstract Map<String, JsonNode> askAll(Map<String, ObjectNode> asks);

    public abstract void send(Message.Notification notification);

    public void progress(int done, String message) {
        ObjectNode params = Json.object().put("progress", done).put("message", message);
        send(new Message.Notification("notifications/progress",
                params.set("progressToken", request.params().path(Mcp.META).get("progressToken"))));
    }

    public void log(String line) {
        send(new Message.Notification("notifications/message", Json.object().put("level", "info").put("data", line)));
    }

    /** The side effect, which the server records with this call's arguments. */
    public void act() {
        server.acted(arguments());
    }

    Message.Response run(Function<ToolCall, JsonNode> tool) {
        try {
            return new Message.Success(request.id(), tool.apply(this));
        } catch (Refusal refusal) {
            return new Message.Failure(request.id(), refusal.error);
        } catch (TimedOut e) {
            return new Message.Success(request.id(), text("Request timed out").put("isError", true));
        }
    }
}
