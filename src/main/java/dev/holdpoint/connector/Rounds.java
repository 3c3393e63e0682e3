package dev.holdpoint.connector;

import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Message;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A call under revision 2026-07-28, where each round is one request, made on the caller's own thread. */
final class Rounds {

    private static final int MAX_STALLS = 30;
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long MAX_PAUSE_MILLIS = 5000;

    private final ExtensionTasks tasks;
    private final Announcer announcer;

    Rounds(ExtensionTasks tasks, Announcer announcer) {
        this.tasks = tasks;
        this.announcer = announcer;
    }

    Outcome first(Attempt attempt) throws Halt {
        return send(attempt, Requests.modern(attempt.target(), attempt.invocation()), 0, () -> {});
    }

    /** A retry is the original params and what this round alone adds. */
    Outcome next(Attempt attempt, Bookmark.Round round, Map<String, Reply> replies) throws Halt {
        Message.Request request = Requests.modern(attempt.target(), attempt.invocation());
        if (round.requestState() != null) {
            request.params().put("requestState", round.requestState());
        }
        boolean answers = !round.open().isEmpty();
        if (answers) {
            request.params().set("inputResponses", InputRequests.responses(round.open(), replies));
        }
        try {
            return send(attempt, request, round.stalls(), answers ? attempt::sent : () -> {});
        } catch (Halt halt) {
            Message.Failure error = halt.error();
            if (error != null && (isStaleState(error) || halt.isTurnedAway()
                    || halt.hasCode(ErrorCodes.UNSUPPORTED_VERSION))) {
                return new Outcome.Refused(Faults.forgotten("requestState", error));
            }
            throw halt;
        }
    }

    /** For a request that cannot ask. */
    static JsonNode request(Wire wire, String method, ObjectNode params) throws Halt {
        Message.Request request = Requests.modern(wire.target(), method, params);
        JsonNode result = wire.call(request, Requests.modernHeaders(request, null), wire.target().timeout());
        if (!typeOf(result).equals("complete")) {
            throw Halt
                    .failed(Faults.malformedResponse("an unfinished result to " + method + ", which cannot have one"));
        }
        return result;
    }

    private Outcome send(Attempt attempt, Message.Request request, int stalls, Runnable whenWritten) throws Halt {
        Map<String, String> headers = Requests.modernHeaders(request, attempt.invocation().definition());
        JsonNode result;
        try (Inflow inflow = attempt.wire().post(request, headers, attempt.target().timeout(), whenWritten)) {
            result = inflow.resultOf(request, message -> aside(attempt, message));
        } catch (Halt halt) {
            throw explained(attempt.wire(), halt);
        }
        return switch (typeOf(result)) {
            case "complete" -> new Outcome.Finished(result, false);
            case "input_required" -> inputRequired(attempt, result, stalls);
            case "task" -> tasks.created(attempt, result);
            default -> new Outcome.Lost(Faults.malformedResponse("a result of an unknown resultType"));
        };
    }

    private void aside(Attempt attempt, Message message) throws Halt {
        if (message instanceof Message.Request) {
            throw Halt.failed(Faults.ASK_ON_MODERN_STREAM);
        }
        if (message instanceof Message.Notification notification
                && !announcer.ifChange(attempt.wire(), notification)) {
            attempt.heard(notification);
        }
    }

    private static Outcome inputRequired(Attempt attempt, JsonNode result, int stalls) throws Halt {
        InputRequests requests = InputRequests.read(attempt, result, Set.of());
        String state = result.path("requestState").stringValue(null);
        if (state == null && result.hasNonNull("requestState")) {
            throw Halt.failed(Faults.malformedAsk("its requestState is not a string"));
        }
        if (!requests.asks().isEmpty()) {
            return requests.asked(new Bookmark.Round(state, requests.kinds(), 0));
        }
        if (state == null) {
            throw Halt.failed(Faults.malformedAsk("it has neither inputRequests nor a requestState"));
        }
        if (stalls >= MAX_STALLS) {
            throw Halt.failed(Faults.stalled(stalls));
        }
        Duration pause = Duration.ofMillis(Math.min(FIRST_PAUSE_MILLIS << stalls, MAX_PAUSE_MILLIS));
        return new Bookmark.Round(state, Map.of(), stalls + 1).deferred(pause, false);
    }

    private Halt explained(Wire wire, Halt halt) {
        if (halt.hasCode(ErrorCodes.HEADER_MISMATCH)) {
            announcer.toolsChanged(wire);
        }
        Message.Failure error = halt.error();
        return error != null && (halt.hasCode(ErrorCodes.URL_ELICITATION_REQUIRED) || halt.mentions("back-channel"))
                ? halt.meaning(new Outcome.Failed(Faults.needsLegacy(error), false))
                : halt;
    }

    private static boolean isStaleState(Message.Failure error) {
        return error.code() == ErrorCodes.INVALID_PARAMS
                && error.error().path("data").path("reason").asString("").equals("invalid_request_state");
    }

    private static String typeOf(JsonNode result) {
        return result.hasNonNull("resultType") ? result.get("resultType").asString("") : "complete";
    }
}
