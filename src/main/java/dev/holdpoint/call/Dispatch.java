package dev.holdpoint.call;

import dev.holdpoint.connector.Continuation;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Who drives a call, and how it stands with the server.
 *
 * @param credentialId the credential's row, pinned when the call is first sent with one
 */
record Dispatch(int attempt, @Nullable UUID node, Flight flight, @Nullable UUID credentialId,
        @Nullable Continuation continuation) {

    enum Flight {
        /** The tool is not running: nothing was sent, or it waits for an answer. */
        NONE,
        /** The tool may be running, and only this attempt can learn its result. */
        SENT,
        /** The tool may be running, and any node can fetch its result with the continuation. */
        RESUMABLE
    }

    Dispatch handedTo(@Nullable UUID nextNode) {
        return new Dispatch(attempt + 1, nextNode, flight, credentialId, continuation);
    }

    Dispatch with(Flight nextFlight, @Nullable Continuation nextContinuation) {
        return new Dispatch(attempt, node, nextFlight, credentialId, nextContinuation);
    }

    /** Null leaves a pin as it is, or the next pass of the gate could choose another account. */
    Dispatch pinning(@Nullable UUID credential) {
        return credential == null ? this : new Dispatch(attempt, node, flight, credential, continuation);
    }

    Dispatch unpinned() {
        return new Dispatch(attempt, node, flight, null, continuation);
    }

    boolean isTied(Continuation.Tie tie) {
        return continuation != null && continuation.tie() == tie;
    }
}
