package dev.holdpoint.connector;

import java.time.Duration;

/** What has been learnt about one legacy server, so that the next session need not learn it again. */
final class Habits {

    /** Older Java servers refuse an {@code elicitation} capability that names its modes. */
    volatile boolean refusesModes;

    /**
     * How long to wait for the head of the standing stream before calling. Java servers send none until they have
     * something to say, while a TypeScript server drops an ask if the stream is not open yet.
     */
    private volatile Duration headWait;
    private final Duration firstHeadWait;

    Habits(Duration firstHeadWait) {
        this.firstHeadWait = firstHeadWait;
        headWait = firstHeadWait;
    }

    Duration headWait() {
        return headWait;
    }

    void sentHead(boolean promptly) {
        headWait = promptly ? firstHeadWait.multipliedBy(5) : Duration.ofMillis(20);
    }
}
