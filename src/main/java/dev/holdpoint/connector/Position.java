package dev.holdpoint.connector;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How far a stream has been read, and what its server said about coming back. */
final class Position {

    private static final Duration LONGEST_RETRY = Duration.ofMinutes(5);

    private @Nullable String cursor;
    private @Nullable Duration retry;
    private boolean primed;

    /** Only a stream that can be resumed has a cursor to start from. */
    Position(@Nullable String cursor) {
        this.cursor = cursor;
        primed = cursor != null;
    }

    void pass(Inflow.Frame frame) {
        String id = frame.id();
        if (id != null) {
            cursor = id.isEmpty() ? null : id;
            primed |= frame.messages().isEmpty();
        }
        Duration asked = frame.retry();
        if (asked != null) {
            retry = asked.compareTo(LONGEST_RETRY) < 0 ? asked : LONGEST_RETRY;
        }
    }

    @Nullable
    String cursor() {
        return cursor;
    }

    /** The server sent an id for no other purpose than resuming. Ids alone say little: Java servers never replay. */
    boolean isPrimed() {
        return primed && cursor != null;
    }

    Duration retry(Duration otherwise) {
        return retry == null ? otherwise : retry;
    }
}
