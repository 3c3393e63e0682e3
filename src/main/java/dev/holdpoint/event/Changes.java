package dev.holdpoint.event;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Waits for events, whichever node writes them. Subscribe, then read, then wait. A wake-up may be needless. */
@Component
public class Changes {

    private final Watchers watchers;

    Changes(Watchers watchers) {
        this.watchers = watchers;
    }

    /** Any event of that call. */
    public Watch ofCall(UUID callId) {
        return watchers.watch(Topics.call(callId));
    }

    /** The {@code input_request.*} events of that subject and conversation. A null is all of them. */
    public Watch ofInbox(UUID tenantId, String instance, @Nullable String subject, @Nullable String conversation) {
        return watchers.watch(Topics.inbox(tenantId, instance, subject, conversation));
    }

    /** As {@link #ofCall}, without a thread. The listener must not block. */
    public Registration onCall(UUID callId, Runnable listener) {
        return watchers.listen(Topics.call(callId), listener);
    }

    /** Whether the node is stopping, so that every wait ends at once. */
    public boolean areOver() {
        return watchers.areDismissed();
    }
}
