package dev.holdpoint.chaos;

import static dev.holdpoint.chaos.Tools.tree;
import static dev.holdpoint.testing.TestClient.JSON;

import dev.holdpoint.protocol.Message;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** A session of revision 2025-11-25. As in the SDKs, an ask outlives its stream and dies only with the session. */
final class LegacySession {

    private static final long IMPATIENT_MILLIS = 400;

    private final Map<Integer, CompletableFuture<JsonNode>> asks = new ConcurrentHashMap<>();
    private final Map<String, Frames> streams = new ConcurrentHashMap<>();
    private final Map<String, Task> tasks = new ConcurrentHashMap<>();
    private final Set<String> askedTasks = ConcurrentHashMap.newKeySet();
    private final AtomicInteger askIds = new AtomicInteger();
    private final Tools tools;
    private final Set<String> visitedLinks;
    private final boolean resumable;

    LegacySession(Tools tools, Set<String> visitedLinks, boolean resumable) {
        this.tools = tools;
        this.visitedLinks = visitedLinks;
        this.resumable = resumable;
    }

    Frames take(Message.Request request) {
        var stream = new Frames(resumable);
        streams.put(stream.name(), stream);
        Thread.startVirtualThread(() -> {
            try {
                stream.send(respond(request, stream));
            } catch (CancellationException | CompletionException _) {
                stream.end();
            }
        });
        return stream;
    }

    Frames stream(String name) {
        return streams.get(name);
    }

    void answer(Message.Success answer) {
        asks.getOrDefault(answer.id().asInt(), new CompletableFuture<>()).complete(answer.result());
    }

    void end() {
        asks.values().forEach(ask -> ask.cancel(false));
    }

    private Message.Response respond(Message.Request request, Frames stream) {
        JsonNode params = request.params();
        Task task = tasks.get(params.path("taskId").asString(""));
        String job = params.at("/arguments/job").asString("");
        if (params.path("name").asString("").equals(Kind.LINK.tool()) && !visitedLinks.contains(job)) {
            var link = Map.of("mode", "url", "elicitationId", job, "message", "Pay", "url",
                    "https://pay.example/" + job);
            return new Message.Failure(request.id(),
                    tree(Map.of("code", -32042, "message", "Pay first", "data",
                            Map.of("elicitations", List.of(link)))));
        }
        return new Message.Success(request.id(), switch (request.method()) {
            case "tools/list" -> Tools.list();
            case "tools/call" -> call(Kind.of(params.path("name").asString()), params.path("arguments"), stream);
            case "tasks/get" -> task.state();
            case "tasks/cancel" -> task.cancel();
            case "tasks/result" -> resultOf(task, stream);
            default -> tree(Map.of());
        });
    }

    private ObjectNode call(Kind kind, JsonNode arguments, Frames stream) {
        var answer = new CompletableFuture<JsonNode>();
        switch (kind) {
            case IN_BAND, IN_BAND_RESUMABLE -> ask(stream, answer);
            case IN_BAND_IMPATIENT -> {
                int id = ask(stream, answer);
                if (answer.completeOnTimeout(MissingNode.getInstance(), IMPATIENT_MILLIS, TimeUnit.MILLISECONDS).join()
                        .isMissingNode()) {
                    stream.send(new Message.Notification("notifications/cancelled", tree(Map.of("requestId", id))));
                    return Tools.text("did nothing").put("isError", true);
                }
            }
            case LEGACY_TASK -> {
                Task task = Task.start(tools, arguments);
                tasks.put(task.id(), task);
                return tree(Map.of("task", task.state()));
            }
            default -> {
                return tools.act(arguments, "");
            }
        }
        return tools.actIfAccepted(arguments, answer.join());
    }

    /** The TypeScript SDK delivers a task's ask only once. */
    private ObjectNode resultOf(Task task, Frames stream) {
        if (askedTasks.add(task.id())) {
            ask(stream, task.answer());
        }
        return task.result().join();
    }

    private int ask(Frames stream, CompletableFuture<JsonNode> answer) {
        int id = askIds.getAndIncrement();
        asks.put(id, answer);
        stream.send(new Message.Request(JSON.valueToTree(id), "elicitation/create", (ObjectNode) Tools.FORM));
        return id;
    }
}
