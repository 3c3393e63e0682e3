package dev.holdpoint.tenancy;

import dev.holdpoint.api.Problem;
import dev.holdpoint.memory.Room;
import java.time.Duration;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs the erasure of a subject, instance or tenant. Each can keep its connection for minutes, so they take turns. */
@Component
class Erasing {

    private static final int AT_ONCE = 4;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Room room = Room.ofPlaces(AT_ONCE);
    private final RecentKeys recentKeys;
    private final TransactionTemplate transaction;

    Erasing(RecentKeys recentKeys, TransactionTemplate transaction) {
        this.recentKeys = recentKeys;
        this.transaction = transaction;
    }

    void run(UUID tenantId, Runnable erasure) {
        long begun = System.nanoTime();
        recentKeys.unsettle(tenantId);
        try (var _ = room.take(tenantId, 1, PATIENCE).orElseThrow(() -> new Problem(HttpStatus.SERVICE_UNAVAILABLE,
                "too_many_erasures", "Earlier erasures are still under way, and nothing was done. Send it again."))) {
            transaction.executeWithoutResult(_ -> erasure.run());
        }
        if (System.nanoTime() - begun > RecentKeys.UNSETTLED.toNanos()) {
            // Nodes have gone back to keeping what they read of the keys.
            recentKeys.unsettle(tenantId);
        }
    }
}
