package dev.holdpoint.connector;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.protocol.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The asks of one round or task under revision 2026-07-28, and the responses to them. */
record InputRequests(List<Ask> asks) {

    /** Far more than a person would answer at once. */
    private static final int MAX_ASKS = 64;

    /** Reads the {@code inputRequests} of a result, without those that were answered before. */
    static InputRequests read(Attempt attempt, JsonNode result, Set<String> answered) throws Halt {
        JsonNode requests = result.path("inputRequests");
        if (result.hasNonNull("inputRequests") && (!requests.isObject() || requests.size() > MAX_ASKS)) {
            throw Halt.failed(Faults.malformedAsk("inputRequests is not an object of at most " + MAX_ASKS + " asks"));
        }
        List<Ask> asks = new ArrayList<>();
        for (var entry : requests.properties()) {
            if (!answered.contains(entry.getKey())) {
                JsonNode request = entry.getValue();
                asks.add(attempt.read(entry.getKey(), request.path("method").asString(""), request.path("params"),
                        false));
            }
        }
        return new InputRequests(asks);
    }

    static ObjectNode responses(Map<String, AskKind> kinds, Map<String, Reply> replies) {
        ObjectNode responses = Json.object();
        kinds.forEach((key, kind) -> responses.set(key, kind.result(requireNonNull(replies.get(key)))));
        return responses.removeNulls();
    }

    Map<String, AskKind> kinds() {
        Map<String, AskKind> kinds = new LinkedHashMap<>();
        asks.forEach(ask -> kinds.put(ask.key(), AskKind.of(ask)));
        return kinds;
    }

    /** A round has no way to say no to sampling. */
    Outcome asked(Bookmark bookmark) {
        boolean takesDecline = asks.stream().noneMatch(Ask.Sampling.class::isInstance);
        return new Outcome.Asked("round", asks, bookmark.continuation(Continuation.Tie.FREE, takesDecline), false);
    }
}
