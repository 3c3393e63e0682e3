package dev.holdpoint.endpoint;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Lets callers who want the same thing at the same time share one attempt, which runs on the first one's thread. */
final class SingleFlight<K, V> {

    private record Flight<V>(CompletableFuture<V> value, long startedNanos) {}

    private final Map<K, Flight<V>> flights = new ConcurrentHashMap<>();

    boolean hasOutlasted(K key, Duration time) {
        Flight<V> flight = flights.get(key);
        return flight != null && System.nanoTime() - flight.startedNanos() >= time.toNanos();
    }

    V run(K key, Supplier<V> attempt) {
        var mine = new CompletableFuture<V>();
        Flight<V> earlier = flights.putIfAbsent(key, new Flight<>(mine, System.nanoTime()));
        if (earlier == null) {
            try {
                V value = attempt.get();
                flights.remove(key);
                mine.complete(value);
            } catch (Throwable failure) {
                flights.remove(key);
                mine.completeExceptionally(failure);
            }
        }
        try {
            return (earlier == null ? mine : earlier.value()).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
