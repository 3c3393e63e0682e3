package dev.holdpoint.call;

import dev.holdpoint.connector.Outcome;
import dev.holdpoint.store.Ids;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The asks of one exchange. A call has one pending request at most, so further asks queue behind the one on show. */
final class OpenAsks {

    /** An ask as an input request. */
    record Shown(UUID requestId, Outcome.Asked asked) {}

    private final Queue<Outcome.Asked> queued = new ArrayDeque<>(2);
    private @Nullable Shown shown;
    private @Nullable Shown answered;
    private boolean shownIsAbandoned;

    void add(Outcome.Asked asked) {
        queued.add(asked);
    }

    int waiting() {
        return queued.size();
    }

    void abandon(String askId) {
        queued.removeIf(asked -> asked.id().equals(askId));
        shownIsAbandoned |= shown != null && shown.asked().id().equals(askId);
    }

    /** Whether the server has dropped the ask on show and has another in its place. */
    boolean isSuperseded() {
        return shownIsAbandoned && !queued.isEmpty();
    }

    @Nullable
    Shown shown() {
        return shown;
    }

    /** Takes the ask off show, and says whether the server was still waiting for it. */
    boolean settle() {
        boolean awaited = shown != null && !shownIsAbandoned;
        answered = awaited ? shown : answered;
        shown = null;
        shownIsAbandoned = false;
        return awaited;
    }

    /** Puts the last answered ask back on show, if this pending request is that ask's, and says whether it did. */
    boolean reopen(UUID requestId) {
        if (answered == null || !answered.requestId().equals(requestId)) {
            return false;
        }
        shown = answered;
        answered = null;
        return true;
    }

    @Nullable
    Shown showNext() {
        Outcome.Asked next = queued.poll();
        shown = next == null ? null : new Shown(Ids.next(), next);
        return shown;
    }
}
