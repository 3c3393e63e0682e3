package dev.holdpoint.testing.servers;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An ask that a tool is blocked on. */
record Question(ObjectNode request, CompletableFuture<JsonNode> answer) {

    Question(ObjectNode request) {
        this(request, new CompletableFuture<>());
    }

    static Map<String, JsonNode> awaitAll(Map<String, Question> questions) {
        Map<String, JsonNode> answers = new LinkedHashMap<>();
        try {
            questions.forEach((key, question) -> answers.put(key, question.answer.join()));
        } catch (CompletionException e) {
            throw (RuntimeException) e.getCause();
        }
        return answers;
    }
}
