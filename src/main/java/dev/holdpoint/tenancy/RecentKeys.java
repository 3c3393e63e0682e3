package dev.holdpoint.tenancy;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdpoint.tenancy.Identities.Question;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;

/**
 * Lets a busy API key be looked up ten times a second rather than at every request. A reading counts for a short time
 * from before it began. Whoever takes a right away first marks the tenant as unsettled, so that no new reading is kept,
 * and waits until the earlier ones have lapsed. The change then holds on every node from its commit on.
 */
@Component
class RecentKeys {

    static final Duration UNSETTLED = Duration.ofMinutes(15);

    private static final Duration TRUSTED = Duration.ofMillis(100);
    /** Another node's clock may run a little slower. */
    private static final Duration DRIFT = Duration.ofMillis(2);

    private record Reading(Identity identity, long begun) {}

    private final Cache<Question<Secret>, Reading> readings = Caffeine.newBuilder().maximumSize(10_000)
            .expireAfterWrite(TRUSTED).build();
    private final JdbcClient jdbc;

    RecentKeys(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Only a key that exists is kept, and only with an instance that does, so that new ones work at once. */
    Optional<Identity> find(Question<Secret> question, Supplier<Optional<Identity>> read) {
        Reading recent = readings.getIfPresent(question);
        long now = System.nanoTime();
        if (recent != null && now - recent.begun() < TRUSTED.toNanos()) {
            return Optional.of(recent.identity());
        }
        Optional<Identity> found = read.get();
        found.filter(identity -> identity.settled() && Objects.equals(identity.instance(), question.instance()))
                .ifPresent(identity -> readings.put(question, new Reading(identity, now)));
        return found;
    }

    /** Call it before the transaction that changes what one of the tenant's keys may do. */
    void unsettle(UUID tenantId) {
        Assert.state(!TransactionSynchronizationManager.isActualTransactionActive(),
                "Other nodes must see the mark now");
        jdbc.sql("update tenant set keys_unsettled_until = now() + make_interval(secs => ?) where id = ?")
                .params(UNSETTLED.toSeconds(), tenantId).update();
        try {
            Thread.sleep(TRUSTED.plus(DRIFT));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted before anything was changed", e);
        }
    }
}
