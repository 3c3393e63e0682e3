package dev.holdpoint.facade;

import dev.holdpoint.call.CallStatus;
import dev.holdpoint.call.CallView;
import dev.holdpoint.call.Calls;
import dev.holdpoint.call.Following;
import dev.holdpoint.call.RequestView;
import dev.holdpoint.event.Changes;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Revision;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Stays with a call on a client's behalf, until there is something to return. */
@Component
class Attendance {

    /** How often a waiting request looks up. A call that ends or pauses within the first needs no stream. */
    static final Duration PULSE = Duration.ofSeconds(1);
    /** Proxies commonly drop a connection that is silent for 30 or 60 seconds. */
    static final Duration KEEP_ALIVE = Duration.ofSeconds(10);
    private static final Duration BEFORE_TASK = Duration.ofSeconds(4);

    private final Calls calls;
    private final Changes changes;
    private final Unfinished unfinished;
    private final RequestStates states;
    private final Preferences preferences;
    private final InBandAnswers inBandAnswers;

    Attendance(Calls calls, Changes changes, Unfinished unfinished, RequestStates states,
            Preferences preferences, InBandAnswers inBandAnswers) {
        this.calls = calls;
        this.changes = changes;
        this.unfinished = unfinished;
        this.states = states;
        this.preferences = preferences;
        this.inBandAnswers = inBandAnswers;
    }

    Relay relayFor(Turn turn) {
        return new Relay(turn, () -> preferences.levelFor(turn));
    }

    ObjectNode attend(Turn turn, Following following, Relay relay, Stay stay) {
        UUID callId = following.callId();
        return Unfinished.unlessUnreadable(callId, turn, () -> settle(turn, following.now(), stay).orElseGet(() -> {
            try (var asks = new InBandAsks(turn, callId, inBandAnswers, stay.openAsk())) {
                return stayWith(turn, following, relay, stay, asks);
            }
        }));
    }

    /** What to return at once for a call that stands so. Empty if there is reason to wait. */
    Optional<ObjectNode> settle(Turn turn, CallView call, Stay stay) {
        if (call.status().hasEnded()) {
            return Optional.of(Results.of(call, turn));
        }
        RequestView request = call.inputRequest();
        if (request == null || stay.outwaits(request)) {
            return Optional.empty();
        }
        return switch (Way.of(turn, request)) {
            case IN_BAND -> Optional.empty();
            case CONTINUATION -> Optional.of(unfinished.resultFor(call, turn));
            case ROUND -> Optional.of(round(turn, call, request, stay));
            case NONE -> Optional.of(unasked(turn, call, request, stay));
        };
    }

    private ObjectNode stayWith(Turn turn, Following following, Relay relay, Stay stay, InBandAsks asks) {
        Duration limit = limit(turn, stay);
        var vigilance = new Vigilance(turn.visit(), changes);
        CallView call = following.now();
        relay.skip(call);
        boolean mayHaveMoved = !stay.beganHere();
        while (true) {
            RequestView request = call.inputRequest();
            asks.show(request != null && Way.of(turn, request) == Way.IN_BAND ? request : null);
            Optional<ObjectNode> settled = settle(turn, call, stay);
            if (settled.isPresent()) {
                return settled.get();
            }
            if (vigilance.keyHasLapsed()) {
                return Unfinished.interrupted(call.id(), Vigilance.KEY_LAPSED, turn);
            }
            if (vigilance.nodeIsStopping() || (asks.haveFailed() && stay.owner())
                    || (limit != null && !asks.areOpen() && vigilance.hasLasted(limit))) {
                return stillOpen(turn, call, stay);
            }
            keepInTouch(turn, call, stay);
            // After an answer, the call goes on wherever that answer landed.
            mayHaveMoved |= request != null;
            int seen = call.version();
            call = following.next(PULSE);
            if (mayHaveMoved && call.version() == seen && call.status() == CallStatus.WORKING) {
                call = following.reread();
            }
            if (mayHaveMoved) {
                relay.catchUp(call);
            }
        }
    }

    private void keepInTouch(Turn turn, CallView call, Stay stay) {
        Outlet outlet = turn.outlet();
        boolean working = call.status() == CallStatus.WORKING;
        if (working && stay.owner() && outlet.mayStream() && turn.client().revision() == Revision.V2025_11_25) {
            outlet.prime(Bookmark.of(turn, call.id(), null));
        }
        outlet.beat(working ? PULSE.dividedBy(2) : KEEP_ALIVE);
        if (outlet.isOver()) {
            // Only under revision 2026-07-28 does closing the stream mean cancellation.
            if (stay.owner() && !turn.client().isLegacy()) {
                calls.cancel(turn.access(), call.id());
            }
            throw new HangUp();
        }
    }

    private static @Nullable Duration limit(Turn turn, Stay stay) {
        if (stay.limit() != null) {
            return stay.limit();
        }
        return becomesTask(turn, stay) ? BEFORE_TASK : turn.outlet().mayStream() ? null : Stay.USUAL_LIMIT;
    }

    private ObjectNode round(Turn turn, CallView call, RequestView request, Stay stay) {
        Optional<Stay.Mistake> mistake = stay.mistakeAt(request);
        int tries = mistake.map(made -> made.ticket().tries() + 1).orElse(0);
        if (tries >= Ticket.MAX_TRIES) {
            return stillOpen(turn, call, stay);
        }
        var questionnaire = Questionnaire.of(request, turn.client());
        ObjectNode result = Json.object().put("resultType", "input_required");
        result.set("inputRequests", questionnaire.inputRequests("", mistake.map(Stay.Mistake::complaint).orElse("")));
        return result.put("requestState", states.seal(turn, call.id(), questionnaire.ticket(tries)));
    }

    /** No person can stand in for a client's model or its roots, and revision 2026-07-28 has an error for that. */
    private ObjectNode unasked(Turn turn, CallView call, RequestView request, Stay stay) {
        List<Ability> lacking = Way.needs(request).stream()
                .filter(need -> !need.needsPerson() && !turn.client().can(need)).toList();
        if (!lacking.isEmpty() && stay.owner() && !turn.client().isLegacy()) {
            calls.cancel(turn.access(), call.id());
            throw Refusal.lacking(lacking);
        }
        return stillOpen(turn, call, stay);
    }

    private ObjectNode stillOpen(Turn turn, CallView call, Stay stay) {
        return becomesTask(turn, stay)
                ? unfinished.task(call, turn.access()).put("resultType", "task")
                : unfinished.resultFor(call, turn);
    }

    private static boolean becomesTask(Turn turn, Stay stay) {
        return stay.owner() && turn.callsTool() && turn.client().takesTasks() && !turn.visit().continuations();
    }
}
