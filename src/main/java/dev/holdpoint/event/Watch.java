package dev.holdpoint.event;

import java.time.Duration;

/** One thread's interest in a change. Open it, then read, then wait: nothing in between is missed. */
public interface Watch extends AutoCloseable {

    /**
     * True if something may have changed since the watch began or last returned. False at the limit, on an interrupt,
     * and at once when the node is stopping.
     */
    boolean await(Duration limit);

    @Override
    void close();
}
