package dev.holdpoint.tenancy;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/**
 * Lets a busy API key be looked up ten times a second rather than at every request. What was read counts for a short
 * time from before the read began, and whoever takes a right away waits that long after the commit before they answer.
 * So once a revocation has been answered, no node lets the key in.
 */
@Component
class RecentKeys {

    private static final Duration TRUSTED = Duration.ofMillis(100);
    /** The changes that cannot make a remembered identity wrong. Any other waits. */
    private static final Set<String> HARMLESS = Set.of("key.created", "instance.created", "console.signed_in");

    private record Presented(Secret key, @Nullable String instance) {}

    private record Reading(Identity identity, long begun) {}

    private final Cache<Presented, Reading> readings = Caffeine.newBuilder().maximumSize(10_000)
            .expireAfterWrite(TRUSTED).build();

    /** Only a key that exists is remembered, and only with an instance that does, so that new ones work at once. */
    Optional<Identity> find(Secret key, @Nullable String instance, Supplier<Optional<Identity>> read) {
        var presented = new Presented(key, instance);
        Reading recent = readings.getIfPresent(presented);
        long now = System.nanoTime();
        if (recent != null && now - recent.begun() < TRUSTED.toNanos()) {
            return Optional.of(recent.identity());
        }
        Optional<Identity> found = read.get();
        found.filter(identity -> Objects.equals(identity.instance(), instance))
                .ifPresent(identity -> readings.put(presented, new Reading(identity, now)));
        return found;
    }

    @TransactionalEventListener(fallbackExecution = true)
    void changed(TenancyChanged change) throws InterruptedException {
        if (!HARMLESS.contains(change.type())) {
            outlastReadings();
        }
    }

    @TransactionalEventListener(classes = TenantDeleted.class, fallbackExecution = true)
    void outlastReadings() throws InterruptedException {
        // A little longer, since another node's clock may run slower.
        Thread.sleep(TRUSTED.plusMillis(2));
    }
}
