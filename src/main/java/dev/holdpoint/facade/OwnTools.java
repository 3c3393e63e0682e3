package dev.holdpoint.facade;

import dev.holdpoint.api.Problem;
import dev.holdpoint.call.Answer;
import dev.holdpoint.call.Answers;
import dev.holdpoint.call.CallStatus;
import dev.holdpoint.call.CallView;
import dev.holdpoint.call.Calls;
import dev.holdpoint.call.Following;
import dev.holdpoint.call.InputRequests;
import dev.holdpoint.call.NewCall;
import dev.holdpoint.call.Observer;
import dev.holdpoint.call.RequestView;
import dev.holdpoint.protocol.Mcp;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.UUID;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs the door's own tools. A model writes their arguments, so a mistake is a result that it can read. */
@Component
class OwnTools {

    private static final int DEFAULT_WAIT = 30;
    private static final String TOLD = "told";

    private final Calls calls;
    private final InputRequests requests;
    private final Answers answers;
    private final Attendance attendance;
    private final ServerMessages serverMessages;
    private final Notes notes;

    OwnTools(Calls calls, InputRequests requests, Answers answers, Attendance attendance,
            ServerMessages serverMessages, Notes notes) {
        this.calls = calls;
        this.requests = requests;
        this.answers = answers;
        this.attendance = attendance;
        this.serverMessages = serverMessages;
        this.notes = notes;
    }

    ObjectNode run(OwnTool tool, Turn turn) {
        JsonNode arguments = turn.params().path("arguments");
        try {
            return switch (tool) {
                case WAIT_FOR_CALL -> waitFor(turn, id(arguments, "callId"), timeout(arguments));
                case CANCEL_CALL -> cancel(turn, id(arguments, "callId"));
                case CONTINUE_CALL -> continueCall(turn, id(arguments, "continuationId"), arguments);
                case WAIT_FOR_SERVER_MESSAGES -> serverMessages.await(turn, timeout(arguments),
                        arguments.path("resources").valueStream().map(uri -> uri.asString("")).toList());
            };
        } catch (Problem problem) {
            return Results.error(Answering.complaint(problem));
        }
    }

    private ObjectNode waitFor(Turn turn, UUID callId, Duration timeout) {
        Relay relay = attendance.relayFor(turn);
        try (Following following = calls.follow(turn.access(), callId, relay)) {
            CallView call = following.now();
            turn.visit().requireOwn(call.endpoint(), call.subject());
            RequestView request = call.inputRequest();
            Stay stay = Stay.watching(timeout);
            ObjectNode result = attendance.attend(turn, following, relay,
                    request != null && isOldNews(turn, request) ? stay.outwaiting(request.id()) : stay);
            JsonNode told = result.path(Mcp.META).path(Results.CALL).path("requestId");
            if (told.isString()) {
                notes.put(turn.access(), Notes.topic(turn.access(), callId), TOLD, told, NewCall.DEFAULT_INPUT_TIMEOUT);
            }
            return result;
        }
    }

    /**
     * A question that came up between two waits must be told at once. The call's own result told of its first one,
     * which is why that needs no note.
     */
    private boolean isOldNews(Turn turn, RequestView request) {
        return Way.of(turn, request) == Way.NONE && (request.round() == 1 || notes
                .read(turn.access(), Notes.topic(turn.access(), request.callId()), UUID.class).contains(request.id()));
    }

    private ObjectNode cancel(Turn turn, UUID callId) {
        CallView call = calls.read(turn.access(), callId, null, Duration.ZERO, Observer.NONE);
        turn.visit().requireOwn(call.endpoint(), call.subject());
        CallView ended = calls.cancel(turn.access(), callId);
        return ended.status() == CallStatus.CANCELLED
                ? Results.text("The call is cancelled. The tool did not complete.")
                : Results.of(ended, turn);
    }

    private ObjectNode continueCall(Turn turn, UUID requestId, JsonNode arguments) {
        RequestView request = requests.read(turn.access(), requestId);
        turn.visit().requireOwn(request.endpoint(), request.subject());
        Relay relay = attendance.relayFor(turn);
        try (Following following = calls.follow(turn.access(), request.callId(), relay)) {
            answers.answerAsModel(turn.access(), requestId, answerIn(arguments), Duration.ZERO, Observer.NONE);
            return attendance.attend(turn, following, relay, Stay.rejoining(null));
        }
    }

    private static Answer answerIn(JsonNode arguments) {
        if (!arguments.hasNonNull("answers")) {
            return new Answer(arguments.path("action").stringValue(null), arguments.get("values"), null, null, null);
        }
        var each = new LinkedHashMap<String, Answer.QuestionAnswer>();
        arguments.path("answers").forEachEntry((key, one) -> each.put(key,
                new Answer.QuestionAnswer(one.path("action").stringValue(null), one.get("values"))));
        return new Answer(null, null, each, null, null);
    }

    private static UUID id(JsonNode arguments, String name) {
        try {
            return UUID.fromString(arguments.path(name).asString("").strip());
        } catch (IllegalArgumentException _) {
            throw Problem.badRequest("`" + name + "` must be the id that the paused call's result gave.");
        }
    }

    private static Duration timeout(JsonNode arguments) {
        int seconds = arguments.hasNonNull("timeoutSeconds") ? arguments.get("timeoutSeconds").asInt(-1) : DEFAULT_WAIT;
        if (seconds < 0 || seconds > 60) {
            throw Problem.badRequest("`timeoutSeconds` must be a whole number from 0 to 60.");
        }
        return Duration.ofSeconds(seconds);
    }
}
