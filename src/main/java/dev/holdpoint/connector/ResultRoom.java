package dev.holdpoint.connector;

import dev.holdpoint.memory.Share;
import org.jspecify.annotations.Nullable;

/** Keeps a large result's room past the end of its response, because sealing and storing it is what takes most. */
final class ResultRoom implements AutoCloseable {

    private @Nullable Share share;
    private boolean closed;

    synchronized void keep(Share next) {
        vacate();
        share = next;
        if (closed) {
            vacate();
        }
    }

    synchronized void vacate() {
        if (share != null) {
            share.close();
            share = null;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        vacate();
    }
}
