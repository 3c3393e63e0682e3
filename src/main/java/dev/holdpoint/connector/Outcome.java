package dev.holdpoint.connector;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** All that can come of a request to a server. */
public sealed interface Outcome {

    /** The server's result, {@code isError} or not. With {@code answerUnused} it had given up on its last ask. */
    record Finished(JsonNode result, boolean answerUnused) implements Outcome {}

    /** A JSON-RPC error, or something that cannot work. The server has been released. */
    record Failed(Fault fault, boolean answerUnused) implements Outcome {}

    /** The server asks. If {@code held}, the exchange goes on reading. The id is unique within the exchange. */
    record Asked(String id, List<Ask> asks, Continuation continuation, boolean held) implements Outcome {}

    /**
     * The exchange is over; resume after the pause. If {@code repeatable}, resuming only polls a task, so any node may
     * do it again.
     */
    record Deferred(Continuation continuation, Duration pause, boolean repeatable) implements Outcome {}

    /** A 401, or a 403 for insufficient scope, before the tool ran. The challenge is {@code WWW-Authenticate}. */
    record Unauthorized(int status, @Nullable String challenge) implements Outcome {}

    /** The request provably never reached the tool. The continuation, if any, is still good. */
    record NotSent(Fault fault) implements Outcome {}

    /** The server no longer knows the continuation. This request ran nothing. */
    record Refused(Fault fault) implements Outcome {}

    /** The tool may have run, and no result came. */
    record Lost(Fault fault) implements Outcome {}
}
