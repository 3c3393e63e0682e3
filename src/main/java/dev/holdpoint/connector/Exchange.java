package dev.holdpoint.connector;

import tools.jackson.databind.JsonNode;

/** One stretch of a call at a server: from a request until nothing more can come of it. */
public interface Exchange {

    /** Sends, blocks, and calls the listener in order, on this thread. Never throws for what a server does. */
    void run(Listener listener);

    /** From any thread: the oldest open ask was answered, perhaps on another node, so the timer runs again. */
    void answered();

    /** From any thread: the last answer never reached the server, so its ask waits again and the timer stops. */
    void reopened();

    /**
     * From any thread, blocking: the call is cancelled, and the server is told. {@link #run} then ends with
     * {@code Lost}, unless the result came first, or with {@code NotSent} if nothing had been sent.
     */
    void release();

    /** From any thread: stop reading and tell the server nothing. {@link #run} returns with no further outcome. */
    void abort();

    interface Listener {

        /** May block, as for a commit. */
        void outcome(Outcome outcome);

        /** The request that carries a reply is on a connection or, for an in-band ask, the server took it. */
        default void sent() {}

        /** The server has stopped waiting for that ask. */
        default void abandoned(String askId) {}

        /** The server has reported every link of a {@code -32042} ask as done. */
        default void linksCompleted() {}

        /** The call's session has its standing stream open, which is a second connection. */
        default void standingStreamOpen() {}

        /** A running stream can be resumed from here. Not given for a quick call, since keeping it costs a commit. */
        default void checkpoint(Continuation continuation) {}

        /** {@code notifications/progress} and {@code notifications/message}. */
        default void notification(String method, JsonNode params) {}
    }
}
