package dev.holdpoint.chaos;

import static dev.holdpoint.testing.TestClient.JSON;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What the tools do. Like real ones they act each time that they are told to, whether or not anybody listens. */
final class Tools {

    static final JsonNode FORM = JSON.readTree("""
            {"mode": "form", "message": "Go on?",
             "requestedSchema": {"type": "object", "properties": {"token": {"type": "string"}}, "required": ["token"]}}
            """);

    private final Map<String, List<String>> effects = new ConcurrentHashMap<>();
    private final Map<String, CompletableFuture<Void>> holds = new ConcurrentHashMap<>();

    /** For each time that the job's tool acted, the token of the answer that made it; empty without a form. */
    List<String> effects(String job) {
        return effects.getOrDefault(job, List.of());
    }

    /** The job's tool acts, and then keeps its result back until this completes. */
    CompletableFuture<Void> hold(String job) {
        return holds.computeIfAbsent(job, _ -> new CompletableFuture<>());
    }

    ObjectNode act(JsonNode arguments, String token) {
        String job = arguments.path("job").asString();
        long millis = arguments.path("millis").asLong(0);
        Pauses.pause(millis / 2);
        effects.computeIfAbsent(job, _ -> new CopyOnWriteArrayList<>()).add(token);
        holds.getOrDefault(job, CompletableFuture.completedFuture(null)).join();
        Pauses.pause(millis / 2);
        return text("did " + job);
    }

    ObjectNode actIfAccepted(JsonNode arguments, JsonNode answer) {
        return answer.path("action").asString("").equals("accept")
                ? act(arguments, answer.at("/content/token").asString())
                : text("did nothing");
    }

    static ObjectNode text(String text) {
        return tree(Map.of("content", List.of(Map.of("type", "text", "text", text))));
    }

    static ObjectNode list() {
        ObjectNode result = JSON.createObjectNode();
        for (Kind kind : Kind.values()) {
            result.withArrayProperty("tools")
                    .add(tree(Map.of("name", kind.tool(), "inputSchema", Map.of("type", "object"),
                            "execution", Map.of("taskSupport", kind == Kind.LEGACY_TASK ? "required" : "forbidden"))));
        }
        return result;
    }

    static ObjectNode tree(Map<String, ?> members) {
        return JSON.valueToTree(members);
    }
}
