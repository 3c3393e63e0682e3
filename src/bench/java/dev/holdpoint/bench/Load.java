package dev.holdpoint.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/** A closed loop: each caller has one connection, to one of the ports, and starts an operation when its last has ended. */
record Load(List<Integer> ports, int callers, Operation operation) {

    /** The callers of a load that only prepares a measurement. */
    static final int MANY = 64;

    private static final Duration GRACE = Duration.ofMinutes(1);
    private static final Duration LONGEST_COUNTED_RUN = Duration.ofMinutes(10);
    private static final AtomicLong TEXTS = new AtomicLong();

    /** The latencies are in nanoseconds. */
    record Result(Histogram latencies, double seconds) {

        long count() {
            return latencies.getTotalCount();
        }

        double rate() {
            return count() / seconds;
        }

        double millisAt(double percentile) {
            return latencies.getValueAtPercentile(percentile) / 1e6;
        }
    }

    static Histogram histogram() {
        return new ConcurrentHistogram(TimeUnit.HOURS.toNanos(1), 3);
    }

    /** Operations under way at the end are finished and counted. */
    Result lasting(Duration duration) throws Exception {
        return run(Integer.MAX_VALUE, duration);
    }

    Result times(int count) throws Exception {
        Result result = run(count, LONGEST_COUNTED_RUN);
        Checks.count("operations", count, result.count());
        return result;
    }

    private Result run(int count, Duration duration) throws Exception {
        Histogram latencies = histogram();
        var turns = new AtomicInteger();
        long start = System.nanoTime();
        List<Callable<Void>> loops = IntStream.range(0, callers).<Callable<Void>>mapToObj(caller -> () -> {
            loop(caller, turns, count, start + duration.toNanos(), latencies);
            return null;
        }).toList();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<Void> loop : threads.invokeAll(loops, duration.plus(GRACE).toMillis(), TimeUnit.MILLISECONDS)) {
                if (loop.isCancelled()) {
                    throw new IllegalStateException("An operation hung for " + GRACE.toSeconds() + " s");
                }
                loop.get();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
        return new Result(latencies, (System.nanoTime() - start) / 1e9);
    }

    private void loop(int caller, AtomicInteger turns, int count, long deadline, Histogram latencies)
            throws IOException {
        String subject = "user-" + caller;
        try (var http = HttpConnection.to(ports.get(caller % ports.size()))) {
            long now = System.nanoTime();
            for (int turn = turns.getAndIncrement(); turn < count; turn = turns.getAndIncrement()) {
                long before = now;
                operation.run(new Operation.Turn(http, subject, turn, "t" + TEXTS.incrementAndGet()));
                now = System.nanoTime();
                latencies.recordValue(now - before);
                if (now - deadline > 0) {
                    return;
                }
            }
        }
    }
}
