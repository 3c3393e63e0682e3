package dev.holdpoint.facade;

import dev.holdpoint.event.Changes;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The clock of a request that waits, which must end when the node stops or its key is revoked. */
final class Vigilance {

    static final String KEY_LAPSED = "The key was revoked or has expired while this request waited.";

    private static final Duration RECHECK = Duration.ofSeconds(10);

    private final Visit visit;
    private final Changes changes;
    private final long start = System.nanoTime();
    private Duration nextCheck = RECHECK;

    Vigilance(Visit visit, Changes changes) {
        this.visit = visit;
        this.changes = changes;
    }

    boolean hasLasted(Duration time) {
        return System.nanoTime() - start >= time.toNanos();
    }

    /** Whether the signal came within a pulse. */
    boolean await(Semaphore signal) {
        try {
            boolean came = signal.tryAcquire(Attendance.PULSE.toMillis(), TimeUnit.MILLISECONDS);
            return signal.drainPermits() > 0 || came;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** False when the node is stopping. Throws if the key no longer admits the client. */
    boolean mayGoOn() {
        if (keyHasLapsed()) {
            throw Refusal.internal(KEY_LAPSED);
        }
        return !nodeIsStopping();
    }

    boolean keyHasLapsed() {
        if (!hasLasted(nextCheck)) {
            return false;
        }
        nextCheck = nextCheck.plus(RECHECK);
        return !visit.stillAdmitted().getAsBoolean();
    }

    boolean nodeIsStopping() {
        return changes.areOver() || Thread.currentThread().isInterrupted();
    }
}
