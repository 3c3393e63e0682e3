package dev.holdpoint.tenancy;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdpoint.api.Problem;
import io.github.bucket4j.Bucket;
import java.time.Duration;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Holds each tenant to its requests a second on this node. */
@Component
class RequestRate {

    private record Allowance(UUID tenantId, int perSecond) {}

    private final Tenants tenants;
    private final Cache<Allowance, Bucket> buckets = Caffeine.newBuilder().maximumSize(100_000).build();

    RequestRate(Tenants tenants) {
        this.tenants = tenants;
    }

    void admit(UUID tenantId) {
        int perSecond = tenants.limits(tenantId).requestsPerSecond();
        if (!buckets.get(new Allowance(tenantId, perSecond), RequestRate::bucket).tryConsume(1)) {
            throw new Problem(HttpStatus.TOO_MANY_REQUESTS, "rate_limited", "This tenant is past its limit of "
                    + perSecond + " requests a second. Slow down, or ask the operator to raise 'requestsPerSecond'.");
        }
    }

    private static Bucket bucket(Allowance allowance) {
        // Bucket4j refills one token a nanosecond at most.
        int rate = Math.min(allowance.perSecond(), 1_000_000_000);
        return Bucket.builder().addLimit(limit -> limit.capacity(rate).refillGreedy(rate, Duration.ofSeconds(1)))
                .build();
    }
}
