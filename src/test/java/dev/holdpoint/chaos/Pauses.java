package dev.holdpoint.chaos;

import java.time.Duration;

/** Time that is part of a scenario: a person who thinks, a tool that works, a fault that lasts. */
final class Pauses {

    private Pauses() {}

    static void pause(long millis) {
        try {
            Thread.sleep(Duration.ofMillis(millis));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
