package dev.holdpoint.testing.servers;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A tool that runs as a task, in either flavour. */
final class ScriptedTask extends ToolCall {

    final String id = UUID.randomUUID().toString();
    final Map<String, Question> open = new ConcurrentHashMap<>();
    final Set<Question> delivered = ConcurrentHashMap.newKeySet();
    final CompletableFuture<Message.Response> outcome = new CompletableFuture<>();

    private final AtomicInteger asked = new AtomicInteger();

    ScriptedTask(ScriptedServer server, Received request) {
        super(server, request);
    }

    ScriptedTask start(Function<ToolCall, JsonNode> tool) {
        Thread.startVirtualThread(() -> {
            try {
                outcome.complete(run(tool));
            } catch (Ended e) {
                outcome.cancel(false);
            }
        });
        return this;
    }

    ObjectNode state() {
        String status = open.isEmpty() ? "working" : "input_required";
        if (outcome.isCancelled()) {
            status = "cancelled";
        } else if (outcome.isDone()) {
            status = outcome.join() instanceof Message.Success ? "completed" : "failed";
        }
        return Json.object().put("taskId", id).put("status", status).put("statusMessage", "It is " + status)
                .put("pollInterval", 100).put("pollIntervalMs", 100);
    }

    void interrupt(RuntimeException why) {
        open.values().forEach(question -> question.answer().completeExceptionally(why));
    }

    void cancel() {
        outcome.cancel(false);
        interrupt(new Ended());
    }

    @Override
    public Map<String, JsonNode> askAll(Map<String, ObjectNode> asks) {
        Map<String, Question> questions = new LinkedHashMap<>();
        asks.forEach((key, ask) -> questions.put(key, new Question(ask)));
        int round = asked.getAndIncrement();
        questions.forEach((key, question) -> open.put(round == 0 ? key : key + round, question));
        try {
            return Question.awaitAll(questions);
        } finally {
            open.clear();
        }
    }

    @Override
    public void send(Message.Notification notification) {
        // A task has no stream of its own.
    }
}
