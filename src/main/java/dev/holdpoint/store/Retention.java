package dev.holdpoint.store;

import java.time.Instant;

/** One kind of row that is kept for a limited time. */
public interface Retention {

    /** Erases at most {@code batch} rows whose time has passed, and returns how many. */
    int purge(Instant now, int batch);
}
