package dev.holdpoint.api;

import java.time.Duration;

/** The {@code wait} parameter of a long-poll. */
public final class Waits {

    static final int MAX_SECONDS = 60;

    private Waits() {}

    public static Duration of(int seconds) {
        if (seconds < 0 || seconds > MAX_SECONDS) {
            throw Problem
                    .badRequest("'wait' must be from 0 to " + MAX_SECONDS + " seconds. To wait longer, ask again.");
        }
        return Duration.ofSeconds(seconds);
    }
}
