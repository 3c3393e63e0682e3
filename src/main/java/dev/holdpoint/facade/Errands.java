package dev.holdpoint.facade;

import dev.holdpoint.call.CallView;
import dev.holdpoint.call.Calls;
import dev.holdpoint.call.Following;
import dev.holdpoint.call.NewCall;
import dev.holdpoint.call.Observer;
import dev.holdpoint.call.RequestView;
import dev.holdpoint.call.TraceIds;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns a client's request into a call, or takes it back to the call that it belongs to. */
@Component
class Errands {

    private final Calls calls;
    private final Attendance attendance;
    private final Answering answering;
    private final RequestStates states;
    private final OwnTools ownTools;
    private final ServerMessages serverMessages;

    Errands(Calls calls, Attendance attendance, Answering answering, RequestStates states, OwnTools ownTools,
            ServerMessages serverMessages) {
        this.calls = calls;
        this.attendance = attendance;
        this.answering = answering;
        this.states = states;
        this.ownTools = ownTools;
        this.serverMessages = serverMessages;
    }

    ObjectNode callTool(Turn turn) {
        String name = turn.text("name");
        if (isRetry(turn)) {
            return retry(turn, OwnTool.named(name, turn.visit()).orElse(null) != OwnTool.WAIT_FOR_CALL);
        }
        Optional<OwnTool> own = OwnTool.named(name, turn.visit());
        if (own.isPresent()) {
            return ownTools.run(own.get(), turn);
        }
        Visit.Address address = turn.visit().addressOf(name);
        ObjectNode params = turn.paramsForServer();
        params.setAll(NewCall.toolParams(address.tool(), params.get("arguments")));
        if (turn.visit().continuations()) {
            serverMessages.collect(turn.visit(), address.endpoint());
        }
        return start(turn, address.endpoint(), params);
    }

    /** Gets a prompt or reads a resource, either of which may ask. */
    ObjectNode fetch(Turn turn, String endpoint) {
        return isRetry(turn) ? retry(turn, true) : start(turn, endpoint, turn.paramsForServer());
    }

    ObjectNode resume(Turn turn, Bookmark bookmark) {
        return Unfinished.unlessUnreadable(bookmark.callId(), turn,
                () -> join(turn, bookmark.callId(), attendance.relayFor(turn), Stay.rejoining(bookmark.askId())));
    }

    void cancel(Visit visit, @Nullable String reference) {
        if (reference != null) {
            calls.cancelByReference(visit.access(), reference);
        }
    }

    private ObjectNode start(Turn turn, String endpoint, ObjectNode params) {
        Visit visit = turn.visit();
        var call = new NewCall(endpoint, turn.method(), params, visit.subject(), visit.conversation(),
                turn.client().referenceTo(turn.request().id()),
                TraceIds.in(turn.meta("traceparent").stringValue(visit.traceparent())),
                NewCall.DEFAULT_INPUT_TIMEOUT, null, false);
        Relay relay = attendance.relayFor(turn);
        try (Following following = calls.startAndFollow(turn.access(), call, Attendance.PULSE, relay)) {
            ObjectNode result = attendance.attend(turn, following, relay, Stay.starting());
            return result.has("inputRequests") && turn.params().hasNonNull("inputResponses")
                    ? Unfinished.unlessUnreadable(following.callId(), turn,
                            () -> answerInAdvance(turn, following, relay).orElse(result))
                    : result;
        }
    }

    /**
     * A stateless server takes responses that come with a first request, so they count for its first questions here too.
     * Ours are never answered unseen.
     */
    private Optional<ObjectNode> answerInAdvance(Turn turn, Following following, Relay relay) {
        RequestView first = following.now().inputRequest();
        if (first == null || first.round() > 1 || !Way.isServersOwn(first) || Way.of(turn, first) != Way.ROUND) {
            return Optional.empty();
        }
        answering.take(turn.visit(), Questionnaire.of(first, turn.client()), responses(turn), Observer.NONE);
        return Optional.of(attendance.attend(turn, following, relay, Stay.starting()));
    }

    /** A replay finds its request resolved, so it runs nothing and is told how the call stands. */
    private ObjectNode retry(Turn turn, boolean owner) {
        RequestStates.State state = states.open(turn);
        Relay relay = attendance.relayFor(turn);
        Stay stay = owner ? Stay.rejoining(null) : Stay.watching(Stay.USUAL_LIMIT);
        return Unfinished.unlessUnreadable(state.callId(), turn,
                () -> switch (answering.take(turn, state.ticket(), responses(turn), relay)) {
                    case Reception.Taken(CallView call) ->
                        attendance.settle(turn, call, stay).orElseGet(() -> join(turn, state.callId(), relay, stay));
                    case Reception.Moot _ -> join(turn, state.callId(), relay, stay);
                    case Reception.SigningIn _ ->
                        join(turn, state.callId(), relay, stay.outwaiting(state.ticket().requestId()));
                    case Reception.Again(String complaint) ->
                        join(turn, state.callId(), relay, stay.after(new Stay.Mistake(state.ticket(), complaint)));
                });
    }

    private ObjectNode join(Turn turn, UUID callId, Relay relay, Stay stay) {
        try (Following following = calls.follow(turn.access(), callId, relay)) {
            CallView call = following.now();
            turn.visit().requireOwn(call.endpoint(), call.subject());
            return attendance.attend(turn, following, relay, stay);
        }
    }

    /** Whether the request answers or cancels a call that is open already. A subscription belongs to no call. */
    static boolean resolves(Turn turn) {
        return (isRetry(turn) && !turn.method().equals("subscriptions/listen"))
                || (turn.callsTool() && OwnTool.named(turn.text("name"), turn.visit())
                        .filter(tool -> tool == OwnTool.CONTINUE_CALL || tool == OwnTool.CANCEL_CALL).isPresent());
    }

    private static boolean isRetry(Turn turn) {
        return !turn.client().isLegacy() && turn.params().hasNonNull("requestState");
    }

    private static Map<String, JsonNode> responses(Turn turn) {
        return Answering.responsesIn(turn.params(), "");
    }
}
