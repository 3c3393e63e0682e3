package dev.holdpoint.api;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.http.HttpStatus;

/** Bounds the large request bodies that are in memory at once. They take turns, and no tenant gets all the room. */
final class LargeBodies {

    /** Returns the room that a body took. */
    interface Share extends AutoCloseable {
        @Override
        void close();
    }

    private final Semaphore all;
    private final LoadingCache<String, Semaphore> byTenant;
    private final Duration patience;

    /** There is always room for two bodies of the largest size. */
    LargeBodies(long roomBytes, long largestBytes, Duration patience) {
        int room = Math.max(kibibytes(roomBytes), 2 * kibibytes(largestBytes));
        this.all = new Semaphore(room, true);
        this.byTenant = Caffeine.newBuilder().weakValues().build(_ -> new Semaphore(room / 2, true));
        this.patience = patience;
    }

    Share admit(String tenant, long bytes) {
        int size = kibibytes(bytes);
        Semaphore own = byTenant.get(tenant);
        if (!acquire(own, size)) {
            throw busy();
        }
        if (!acquire(all, size)) {
            own.release(size);
            throw busy();
        }
        return () -> {
            all.release(size);
            own.release(size);
        };
    }

    private boolean acquire(Semaphore room, int size) {
        try {
            return room.tryAcquire(size, patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static int kibibytes(long bytes) {
        return Math.toIntExact(Math.ceilDiv(bytes, 1024));
    }

    private static Problem busy() {
        return new Problem(HttpStatus.SERVICE_UNAVAILABLE, "too_many_large_requests",
                "This node has no room for another"
                        + " large body, and did nothing. Send it again shortly, or ask the operator for a larger heap.");
    }
}
