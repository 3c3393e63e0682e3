package dev.holdpoint.call;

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
        return within(latch::await);
    }

    /** Whether a permit came in time. */
    boolean await(Semaphore permits) {
        return !hasPassed() && within(permits::tryAcquire);
    }

    private interface TimedWait {
        boolean await(long time, TimeUnit unit) throws InterruptedException;
    }

    private boolean within(TimedWait wait) {
        try {
            return wait.await(left().toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
