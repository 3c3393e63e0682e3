package dev.holdpoint.connector;

import dev.holdpoint.egress.EgressFailure;
import dev.holdpoint.protocol.Message;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A request brought no result. It carries the outcome that this means, and the evidence for reading it otherwise. */
final class Halt extends Exception {

    private static final Set<Integer> TURNED_AWAY = Set.of(400, 404, 405);

    private final Outcome outcome;
    private final int status;
    private final Message.@Nullable Failure error;
    private final boolean addressed;

    Halt(Outcome outcome) {
        this(outcome, 0, null, false);
    }

    private Halt(Outcome outcome, int status, Message.@Nullable Failure error, boolean addressed) {
        super(null, null, false, false);
        this.outcome = outcome;
        this.status = status;
        this.error = error;
        this.addressed = addressed;
    }

    static Halt failed(Fault fault) {
        return new Halt(new Outcome.Failed(fault, false));
    }

    static Halt lost(Fault fault) {
        return new Halt(new Outcome.Lost(fault));
    }

    static Halt of(EgressFailure failure) {
        Fault fault = Faults.of(failure);
        return new Halt(failure.mayHaveArrived() ? new Outcome.Lost(fault) : new Outcome.NotSent(fault));
    }

    /** The error that answers our request. */
    static Halt of(Message.Failure error) {
        return of(200, error, error.id());
    }

    /** A 4xx is the server's word that it did nothing. A 5xx or a gateway's timeout may have come after the tool ran. */
    static Halt of(int status, Message.@Nullable Failure error, @Nullable JsonNode requestId) {
        Outcome outcome;
        if (error != null && status != 429) {
            outcome = new Outcome.Failed(Faults.remote(error), false);
        } else if (status >= 500 || status == 408 || status == 499) {
            outcome = new Outcome.Lost(Faults.http(status, null));
        } else {
            outcome = new Outcome.NotSent(Faults.http(status, error));
        }
        return new Halt(outcome, status, error, error != null && error.id().equals(requestId));
    }

    Outcome outcome() {
        return outcome;
    }

    /** The HTTP status, or 0 if there was no response or it broke off. */
    int status() {
        return status;
    }

    Message.@Nullable Failure error() {
        return error;
    }

    boolean hasCode(int code) {
        return error != null && error.code() == code;
    }

    /** The transport refused the request before any handler saw it, so its error does not even have our id. */
    boolean isTurnedAway() {
        return TURNED_AWAY.contains(status) && !addressed;
    }

    /** Servers say so with a 404, a 400, or an error in a 200. */
    boolean suggestsDeadSession() {
        return isTurnedAway() || (mentions("session") && !isPassing());
    }

    boolean mentions(String word) {
        return error != null && error.text().toLowerCase(Locale.ROOT).contains(word);
    }

    /** Trying again soon may help: the network or a gateway failed, or the server is busy. */
    boolean isPassing() {
        return status == 409 || status == 429 || status >= 500
                || (status == 0 && Faults.isNetwork(fault()));
    }

    Halt meaning(Outcome other) {
        return new Halt(other, status, error, addressed);
    }

    /** For a request that only prepares a call: whatever became of it, the tool was not reached. */
    Halt beforeCall() {
        return switch (outcome) {
            case Outcome.Lost(Fault fault) -> meaning(new Outcome.NotSent(Faults.unreachable(fault)));
            case Outcome.Failed(Fault fault, var _) -> meaning(new Outcome.NotSent(fault));
            default -> this;
        };
    }

    /** For a request that only follows a call: whatever became of it, the tool may have run. */
    Halt afterCall() {
        return lost(Faults.resultLost(fault()));
    }

    Fault fault() {
        return switch (outcome) {
            case Outcome.Failed(Fault fault, var _) -> fault;
            case Outcome.NotSent(Fault fault) -> fault;
            case Outcome.Refused(Fault fault) -> fault;
            case Outcome.Lost(Fault fault) -> fault;
            default -> Faults.http(status, error);
        };
    }

    static Halt unauthorized(int status, @Nullable String challenge) {
        return new Halt(new Outcome.Unauthorized(status, challenge), status, null, false);
    }
}
