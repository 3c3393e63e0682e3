package dev.holdpoint.facade;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.api.Problem;
import dev.holdpoint.api.Problems;
import dev.holdpoint.connector.Fault;
import dev.holdpoint.endpoint.Reading;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Reads from a server that may hang. The reading goes on after the limit, so a later request finds it cached. */
final class Impatience {

    private Impatience() {}

    static <T> CompletableFuture<Reading<T>> within(Duration limit, Supplier<Reading<T>> reading) {
        return CompletableFuture.supplyAsync(reading, Thread::startVirtualThread)
                .exceptionally(failure -> failed(Problems.of(requireNonNullElse(failure.getCause(), failure))))
                .completeOnTimeout(new Reading.Failed<>(new Fault("timeout",
                        "The server did not reply within " + limit.toSeconds() + " seconds. Try again later.", null)),
                        limit.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static <T> Reading<T> failed(Problem problem) {
        return new Reading.Failed<>(new Fault(problem.code(), problem.getMessage(), null));
    }
}
