package dev.holdpoint.testing.servers;

import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.testing.servers.ScriptedServer.Trait;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One session of a scripted server under the 2025 revisions. */
final class LegacySession {

    private record Sent(Question question, Outlet outlet) {}

    private final ScriptedServer server;
    private final Outlet standing = new Outlet(false);
    private final Set<Outlet> outlets = ConcurrentHashMap.newKeySet();
    private final Map<JsonNode, Sent> waiting = new ConcurrentHashMap<>();
    private final Map<String, ScriptedTask> tasks = new ConcurrentHashMap<>();
    private final Set<JsonNode> cancelled = ConcurrentHashMap.newKeySet();
    private final AtomicInteger nextId = new AtomicInteger();

    LegacySession(ScriptedServer server) {
        this.server = server;
    }

    void handle(Received request) {
        switch (request.method()) {
            case "GET" -> listen(request);
            case "response" -> {
                Sent sent = waiting.remove(request.id());
                request.respond(202);
                if (sent != null) {
                    sent.question.answer()
                            .complete(request.body().get(request.body().has("error") ? "error" : "result"));
                }
            }
            case "ping" -> request.result("{}");
            case "tools/list" -> request.respond(200, new Message.Success(request.id(), server.toolList()));
            case "tools/call" -> call(request);
            case "tasks/get", "tasks/result", "tasks/cancel" -> task(request);
            default -> {
                if (request.method().equals("notifications/cancelled")) {
                    cancelled.add(request.params().path("requestId"));
                }
                if (request.id().isNull()) {
                    request.respond(202);
                } else {
                    request.error(200, ErrorCodes.METHOD_NOT_FOUND, "Method not found");
                }
            }
        }
    }

    void push(Message message) {
        standing.send(message);
    }

    boolean isListenedTo() {
        return standing.isConnected();
    }

    int openAsks() {
        return waiting.size();
    }

    void timeOutAsks() {
        Map<JsonNode, Sent> late = new HashMap<>(waiting);
        late.forEach((id, sent) -> {
            waiting.remove(id);
            sent.outlet.send(new Message.Notification("notifications/cancelled", Json.object().set("requestId", id)));
        });
        late.values().forEach(sent -> sent.question.answer().completeExceptionally(new ToolCall.TimedOut()));
    }

    void cutStreams() {
        outlets.forEach(Outlet::cut);
        standing.cut();
    }

    void end() {
        waiting.values().forEach(sent -> sent.question.answer().completeExceptionally(new ToolCall.Ended()));
        waiting.clear();
        tasks.values().forEach(ScriptedTask::cancel);
        cutStreams();
    }

    private void listen(Received request) {
        String lastEventId = request.header("Last-Event-ID");
        if (lastEventId != null) {
            if (server.has(Trait.NEVER_REPLAYS)) {
                request.stream("");
            } else if (outlets.stream().noneMatch(outlet -> outlet.resume(request, lastEventId))) {
                request.respond(400);
            }
        } else if (server.has(Trait.NO_STANDING_STREAM)) {
            request.respond(405);
        } else if (!standing.connect(request)) {
            request.respond(409);
        }
    }

    private void call(Received request) {
        if (request.params().has("task")) {
            ScriptedTask task = new ScriptedTask(server, request);
            tasks.put(task.id, task);
            ObjectNode seed = task.state();
            task.start(server.toolFor(request));
            request.respond(200, new Message.Success(request.id(), Json.object().set("task", seed)));
            return;
        }
        boolean json = server.has(Trait.JSON_RESPONSES);
        Outlet outlet = json ? new Outlet(false) : open(request);
        Outlet asking = server.has(Trait.ASKS_ON_STANDING_STREAM) ? standing : outlet;
        try {
            Message.Response response = new ToolCall(server, request) {
                @Override
                public Map<String, JsonNode> askAll(Map<String, ObjectNode> asks) {
                    Map<String, Question> questions = new LinkedHashMap<>();
                    asks.forEach((key, ask) -> questions.put(key, new Question(ask)));
                    questions.values().forEach(question -> put(question, asking));
                    return Question.awaitAll(questions);
                }

                @Override
                public void send(Message.Notification notification) {
                    outlet.send(notification);
                }
            }.run(server.toolFor(request));
            if (json) {
                request.respond(200, response);
            }
            outlet.send(response);
        } catch (ToolCall.Ended e) {
            request.hangUp();
        }
        close(outlet);
    }

    private void task(Received request) {
        ScriptedTask task = tasks.get(request.params().path("taskId").asString());
        if (task == null) {
            request.error(200, ErrorCodes.INVALID_PARAMS, "Task not found");
        } else if (request.method().equals("tasks/result")) {
            deliver(task, request);
        } else {
            if (request.method().equals("tasks/cancel")) {
                task.cancel();
            }
            request.respond(200, new Message.Success(request.id(), task.state()));
        }
    }

    /** As in the TypeScript SDK, each ask is delivered once only, to whichever request is waiting. */
    private void deliver(ScriptedTask task, Received request) {
        Outlet outlet = open(request);
        while (!task.outcome.isDone() && !cancelled.contains(request.id())) {
            task.open.values().stream().filter(task.delivered::add).forEach(question -> put(question, outlet));
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
        if (task.outcome.state() == Future.State.SUCCESS) {
            outlet.send(Message.of(task.outcome.join().toJson().set("id", request.id())));
        }
        close(outlet);
    }

    private void put(Question question, Outlet outlet) {
        JsonNode id = Json.MAPPER.valueToTree(nextId.getAndIncrement());
        waiting.put(id, new Sent(question, outlet));
        outlet.send(Message.of(question.request().deepCopy().set("id", id)));
    }

    private Outlet open(Received request) {
        Outlet outlet = new Outlet(server.has(Trait.RESUMABLE));
        outlets.add(outlet);
        outlet.connect(request);
        if (server.has(Trait.RESUMABLE)) {
            outlet.prime();
        }
        return outlet;
    }

    private void close(Outlet outlet) {
        outlet.cut();
        if (!server.has(Trait.RESUMABLE)) {
            outlets.remove(outlet);
        }
    }
}
