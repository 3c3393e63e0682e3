package dev.holdpoint.cluster;

import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Repeats a step that talks to the database, and outlives its failures. It has a platform thread, because virtual
 * threads are not preempted and so would queue behind a node's load.
 */
public final class Loop {

    /** Returns how long to rest before the next step. */
    public interface Step {
        Duration run() throws SQLException, InterruptedException;
    }

    private static final Logger log = LoggerFactory.getLogger(Loop.class);
    private static final Duration REST_AFTER_FAILURE = Duration.ofMillis(500);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(5);

    private final Semaphore nudges = new Semaphore(0);
    private final Step step;
    private final Thread thread;
    private volatile boolean stopped;
    private boolean failing;

    public Loop(String name, Step step) {
        this.step = step;
        this.thread = Thread.ofPlatform().name(name).daemon().unstarted(this::repeat);
    }

    public void start() {
        thread.start();
    }

    /** Cuts the present or the next rest short. */
    public void nudge() {
        if (nudges.availablePermits() == 0) {
            nudges.release();
        }
    }

    public boolean isRunning() {
        return thread.isAlive() && !stopped;
    }

    /** Lets the step under way finish. */
    public void stop() {
        stopped = true;
        nudges.release();
        try {
            thread.join(STOP_LIMIT.toMillis());
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void repeat() {
        try {
            while (!stopped) {
                if (nudges.tryAcquire(runStep().toNanos(), TimeUnit.NANOSECONDS)) {
                    nudges.drainPermits();
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private Duration runStep() throws InterruptedException {
        try {
            Duration rest = step.run();
            if (failing) {
                log.info("{} works again", thread.getName());
            }
            failing = false;
            return rest;
        } catch (SQLException | RuntimeException | OutOfMemoryError e) {
            if (!failing && !stopped) {
                log.warn("{} failed and will keep trying: {}", thread.getName(), e.toString());
            }
            failing = true;
            return REST_AFTER_FAILURE;
        }
    }
}
