package dev.holdpoint.endpoint;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Lets callers who want the same thing at the same time share one attempt, which runs on the first one's thread. */
final class SingleFlight<K, V> {

    private final Map<K, CompletableFuture<V>> flights = new ConcurrentHashMap<>();

    V run(K key, Supplier<V> attempt) {
        var mine = new CompletableFuture<V>();
        CompletableFuture<V> earlier = flights.putIfAbsent(key, mine);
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
            return requireNonNullElse(earlier, mine).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
