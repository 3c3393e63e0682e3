package dev.holdpoint.call;

import dev.holdpoint.time.Alarm;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The end of a wait. It is measured in elapsed time, which no clock setting moves. */
record Deadline(long nanoTime) {

    static Deadline after(Duration wait) {
        return new Deadline(System.nanoTime() + wait.toNanos());
    }

    Duration left() {
        return Duration.ofNanos(Math.max(0, nanoTime - System.nanoTime()));
    }

    boolean hasPassed() {
        return left().isZero();
    }

    Deadline atLeast(Duration wait) {
        return left().compareTo(wait) >= 0 ? this : after(wait);
    }

    Deadline atMost(Duration wait) {
        return left().compareTo(wait) <= 0 ? this : after(wait);
    }

    /** Whether the latch opened in time. */
    boolean await(CountDownLatch latch) {
        try {
            return latch.await(left().toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Whether a permit came in time. If none did, one may be left over. */
    boolean await(Semaphore permits) {
        if (hasPassed()) {
            return false;
        }
        try (var _ = Alarm.after(left(), permits::release)) {
            permits.acquire();
            return !hasPassed();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
