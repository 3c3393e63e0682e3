package dev.holdpoint.facade;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a client was shown, which comes back with its response.
 *
 * @param rerun whether the person was told that accepting runs the tool again
 * @param verbatim the key of the only question, if that is a form as the server wrote it: its response is then an
 *        answer as it stands, which saves reading the request
 * @param tries how many answers to this request were not taken
 */
record Ticket(UUID requestId, boolean rerun, @Nullable String verbatim, int tries) {

    /** A client that answers by itself would otherwise repeat a mistake until the deadline. */
    static final int MAX_TRIES = 3;
}
