package dev.holdpoint.store;

import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/** Row ids. They name rows and grant nothing, so they need not be secret. */
public final class Ids {

    private static final AtomicLong LAST_TICK = new AtomicLong();

    private Ids() {}

    /** A version 7 UUID (RFC 9562) that sorts after every earlier one of this node, so indexes grow at one end. */
    public static UUID next() {
        long tick = LAST_TICK.accumulateAndGet(System.currentTimeMillis() << 12,
                (last, now) -> Math.max(last + 1, now));
        long high = ((tick >>> 12) << 16) | 0x7000 | (tick & 0xFFF);
        long low = (ThreadLocalRandom.current().nextLong() >>> 2) | Long.MIN_VALUE;
        return new UUID(high, low);
    }

    /** Sorts before every id made within this time of now, and after the older ones. */
    public static UUID madeWithin(Duration age) {
        return new UUID((System.currentTimeMillis() - age.toMillis()) << 16, 0);
    }
}
