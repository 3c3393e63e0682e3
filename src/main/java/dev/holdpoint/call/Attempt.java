package dev.holdpoint.call;

import dev.holdpoint.api.Workers;
import dev.holdpoint.connector.Exchange;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Drives one call on this node, on its own virtual thread: through the gate, to the server, and each outcome back into
 * the row. It ends when the call ends, pauses with nothing to hold, or is taken over by another attempt.
 */
final class Attempt {

    private final Engine engine;
    private final TenantLoad.Slot slot;
    private final Tether tether;
    private final Course course;
    /** Outcomes come on the attempt's thread and news of the row on others. */
    private final ReentrantLock lock = new ReentrantLock();
    private final CountDownLatch dismissed = new CountDownLatch(1);
    private volatile @Nullable Hearing hearing;

    Attempt(Engine engine, Call call, ObjectNode params, String starter, TenantLoad.Slot slot, Step first,
            @Nullable Claim claim) {
        this.engine = engine;
        this.slot = slot;
        tether = new Tether(engine, call, params, starter, () -> {
            // A commit of this attempt's own needs no catching up.
            if (!lock.isHeldByCurrentThread()) {
                Workers.start(this::catchUp);
            }
        });
        course = new Course(engine, tether, first, claim);
    }

    /** Starts with the gate's verdict on the first step, which may have been reached already. */
    void start(Supplier<Verdict> firstPass) {
        engine.attempts().add(this);
        Workers.start(() -> run(firstPass));
    }

    private void run(Supplier<Verdict> firstPass) {
        try (tether; slot; course) {
            for (var pass = firstPass; course.takeStep() && outlasts(course.step().pause()); pass = course::passGate) {
                Verdict verdict = tether.persistently(pass);
                locked(() -> course.heed(verdict));
                if (verdict instanceof Verdict.Go go && tether.owns()) {
                    exchange(go);
                }
            }
        } catch (RuntimeException e) {
            // The row, if there is one, is now an orphan of this node, which Recovery settles.
            tether.fail(e);
            if (call().isStored()) {
                Mishaps.log(callId(), e);
            }
        } finally {
            engine.attempts().remove(this);
        }
    }

    private boolean outlasts(Duration pause) {
        return !Deadline.after(pause).await(dismissed);
    }

    private void exchange(Verdict.Go go) {
        Exchange exchange = course.step().open(engine.connector(), go.target(),
                call().origin().invocation(tether.params(), go.definition()));
        var next = new Hearing(engine, tether, course, slot, go, exchange, this::locked);
        hearing = next;
        if (dismissed.getCount() > 0) {
            next.run();
        }
    }

    /** Does the work, and then whatever the row now calls for. */
    private void locked(Runnable work) {
        lock.lock();
        try {
            work.run();
            Hearing current = hearing;
            if (current != null) {
                current.followRow();
            }
            if (!tether.owns()) {
                abort();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Acts on what others have committed to the call's row. */
    void catchUp() {
        locked(tether::catchUp);
    }

    /** As {@link #catchUp}, for a change that no event would tell of. */
    void readAgain() {
        tether.doubt();
        Workers.start(this::catchUp);
    }

    /** Stops without a word to the server. */
    void abort() {
        dismissed.countDown();
        Hearing current = hearing;
        if (current != null) {
            current.abort();
        }
    }

    /**
     * Waits for a new call's first commit, and makes it if the gate takes longer than its caller will wait. Empty if
     * the idempotency key was taken.
     */
    Optional<Call> stored(Deadline deadline) {
        if (!tether.awaitStored(deadline)) {
            locked(() -> tether.commit(Transition.SYSTEM, _ -> {}));
        }
        return tether.stored();
    }

    Optional<Report> unsavedReport() {
        return tether.unsavedReport();
    }

    void saved(Report report) {
        tether.saved(report);
    }

    /** Whether more can come from the server on a connection of this attempt's. */
    boolean isReading() {
        Hearing current = hearing;
        return current != null && current.isOpen();
    }

    /** Whether this attempt tells the server once it sees that the call has ended so. */
    boolean releases(Call ended) {
        return isReading() && tether.wasLastToDrive(ended);
    }

    Call call() {
        return tether.call();
    }

    UUID callId() {
        return call().id();
    }
}
