package dev.holdpoint.chaos;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A task of either flavour, which asks once. The first of an answer and a cancel wins. */
record Task(String id, CompletableFuture<JsonNode> answer, CompletableFuture<ObjectNode> result) {

    static Task start(Tools tools, JsonNode arguments) {
        var answer = new CompletableFuture<JsonNode>();
        return new Task(UUID.randomUUID().toString(), answer,
                answer.thenApplyAsync(given -> tools.actIfAccepted(arguments, given), Thread::startVirtualThread));
    }

    ObjectNode state() {
        String status = answer.isCancelled()
                ? "cancelled"
                : result.isDone() ? "completed" : answer.isDone() ? "working" : "input_required";
        return Tools.tree(Map.of("taskId", id, "status", status, "pollInterval", 100, "pollIntervalMs", 100));
    }

    ObjectNode cancel() {
        answer.cancel(false);
        return state();
    }
}
