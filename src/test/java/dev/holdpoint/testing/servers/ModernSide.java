package dev.holdpoint.testing.servers;

import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.protocol.SseEvent;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A scripted server under revision 2026-07-28. */
final class ModernSide {

    /** Unwinds a tool that has reached an ask with no answer yet. */
    private static final class Unanswered extends RuntimeException {
        final Map<String, ObjectNode> asks;

        Unanswered(Map<String, ObjectNode> asks) {
            super(null, null, false, false);
            this.asks = asks;
        }
    }

    private final ScriptedServer server;
    /** The answers of earlier rounds, by requestState. As with real servers, a state can be used again. */
    private final Map<String, List<JsonNode>> states = new ConcurrentHashMap<>();
    private final Map<String, ScriptedTask> tasks = new ConcurrentHashMap<>();

    ModernSide(ScriptedServer server) {
        this.server = server;
    }

    void handle(Received request) {
        if (!request.method().equals(request.header(Mcp.METHOD_HEADER))) {
            request.error(400, ErrorCodes.HEADER_MISMATCH, "Header mismatch");
            return;
        }
        switch (request.method()) {
            case "server/discover" -> complete(request, (ObjectNode) Json.MAPPER.readTree("""
                    {"supportedVersions":["2026-07-28"],"capabilities":{"tools":{}},
                     "_meta":{"io.modelcontextprotocol/serverInfo":{"name":"scripted","version":"1"}}}"""));
            case "tools/list" -> complete(request, server.toolList().put("ttlMs", 0).put("cacheScope", "private"));
            case "tools/call" -> call(request);
            case "tasks/get", "tasks/update", "tasks/cancel" -> task(request);
            default -> request.error(404, ErrorCodes.METHOD_NOT_FOUND, "Method not found");
        }
    }

    void timeOutAsks() {
        states.clear();
        tasks.values().forEach(task -> task.interrupt(new ToolCall.TimedOut()));
    }

    void forget() {
        states.clear();
        tasks.values().forEach(ScriptedTask::cancel);
        tasks.clear();
    }

    private void call(Received request) {
        if (server.isTask(request)) {
            ScriptedTask task = new ScriptedTask(server, request);
            tasks.put(task.id, task);
            ObjectNode seed = task.state().put("resultType", "task");
            task.start(server.toolFor(request));
            request.respond(200, new Message.Success(request.id(), seed));
            return;
        }
        List<JsonNode> answers = new ArrayList<>();
        if (request.params().has("requestState")) {
            List<JsonNode> earlier = states.get(request.params().get("requestState").asString());
            if (earlier == null) {
                request.respond(400, new Message.Failure(request.id(), new ToolCall.Refusal(ErrorCodes.INVALID_PARAMS,
                        "Invalid or expired requestState",
                        Json.object().put("reason", "invalid_request_state")).error));
                return;
            }
            answers.addAll(earlier);
            answers.add(request.params().path("inputResponses"));
        }
        Message.Response response = round(request, answers);
        if (request.isStreaming()) {
            request.write(SseEvent.frame(response));
            request.hangUp();
        } else {
            request.respond(200, response);
        }
    }

    private Message.Response round(Received request, List<JsonNode> answers) {
        Iterator<JsonNode> given = answers.iterator();
        try {
            return new ToolCall(server, request) {
                @Override
                public Map<String, JsonNode> askAll(Map<String, ObjectNode> asks) {
                    if (!given.hasNext()) {
                        throw new Unanswered(asks);
                    }
                    Map<String, JsonNode> round = new LinkedHashMap<>();
                    given.next().forEachEntry(round::put);
                    return round;
                }

                @Override
                public void send(Message.Notification notification) {
                    request.write(SseEvent.frame(notification));
                }
            }.run(server.toolFor(request));
        } catch (Unanswered unanswered) {
            String state = UUID.randomUUID().toString();
            states.put(state, answers);
            ObjectNode result = Json.object().put("resultType", "input_required").put("requestState", state);
            result.putObject("inputRequests").setAll(unanswered.asks);
            return new Message.Success(request.id(), result);
        }
    }

    private void task(Received request) {
        ScriptedTask task = tasks.get(String.valueOf(request.header(Mcp.NAME_HEADER)));
        if (task == null) {
            request.error(200, ErrorCodes.INVALID_PARAMS, "Task not found");
            return;
        }
        if (request.method().equals("tasks/cancel")) {
            task.cancel();
        }
        request.params().path("inputResponses").forEachEntry(
                (key, answer) -> Optional.ofNullable(task.open.get(key)).ifPresent(q -> q.answer().complete(answer)));
        ObjectNode state = task.state();
        switch (state.get("status").asString()) {
            case "input_required" ->
                task.open.forEach((key, q) -> state.withObjectProperty("inputRequests").set(key, q.request()));
            case "completed", "failed" -> state.setAll(task.outcome.join().toJson().retain("result", "error"));
            default -> {
                // The status says it all.
            }
        }
        complete(request, request.method().equals("tasks/get") ? state : Json.object());
    }

    private static void complete(Received request, ObjectNode result) {
        request.respond(200, new Message.Success(request.id(), result.put("resultType", "complete")));
    }
}
