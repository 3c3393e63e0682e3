package dev.holdpoint.connector;

import org.jspecify.annotations.Nullable;

/** What wakes the thread that follows a legacy call. */
sealed interface Signal {

    /** From outside the exchange. */
    enum Order implements Signal {
        ANSWERED, REOPENED, STOP
    }

    enum Alarm implements Signal {
        TIMEOUT, CHECKPOINT, KEEP_ALIVE, RECONNECT, LINGER
    }

    /** A reader of the session's standing stream has stopped for good. */
    record StandingEnded() implements Signal {}

    /** The request is on a connection. */
    record Written() implements Signal {}

    /** The head of the response has come. */
    record Opened(Wire from) implements Signal {}

    /** A frame of the call's stream or, from no wire, of the session's standing stream. */
    record Heard(@Nullable Wire from, Inflow.Frame frame) implements Signal {}

    record Ended(Wire from, Halt cause) implements Signal {}
}
