package dev.holdpoint.egress;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Ends transfers that are out of time. One sweep for all costs a request less than a timer of its own would. */
final class Deadlines implements AutoCloseable {

    private static final long SWEEP_MILLIS = 100;

    private final Map<Transfer, Long> due = new ConcurrentHashMap<>();
    private final ScheduledExecutorService sweeper = Executors
            .newSingleThreadScheduledExecutor(Thread.ofPlatform().name("egress-deadlines").daemon().factory());

    Deadlines() {
        var _ = sweeper.scheduleWithFixedDelay(this::sweep, SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
    }

    void set(Transfer transfer, Duration fromNow) {
        due.put(transfer, System.nanoTime() + fromNow.toNanos());
    }

    void clear(Transfer transfer) {
        due.remove(transfer);
    }

    private void sweep() {
        long now = System.nanoTime();
        due.forEach((transfer, deadline) -> {
            if (now - deadline >= 0 && due.remove(transfer, deadline)) {
                Thread.startVirtualThread(transfer::expire);
            }
        });
    }

    @Override
    public void close() {
        sweeper.shutdownNow();
    }
}
