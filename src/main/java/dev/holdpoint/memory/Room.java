package dev.holdpoint.memory;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Bounds the large payloads that are in memory at once. They take turns, and nobody gets more than half the room. */
public final class Room {

    /** A payload is held several times over: as bytes, as a tree, sealed, and on its way out. */
    private static final int HEAP_FRACTION = 16;

    private final Semaphore all;
    private final LoadingCache<Object, Semaphore> byOwner;

    Room(long roomBytes, long largestBytes) {
        int room = Math.max(kibibytes(roomBytes), 2 * kibibytes(largestBytes));
        this.all = new Semaphore(room, true);
        this.byOwner = Caffeine.newBuilder().weakValues().build(_ -> new Semaphore(room / 2, true));
    }

    /** A part of the heap, and always enough for two payloads of the largest size. */
    public static Room forPayloadsUpTo(long largestBytes) {
        return new Room(Runtime.getRuntime().maxMemory() / HEAP_FRACTION, largestBytes);
    }

    /** For work that is counted and not weighed: each takes a share of one byte. */
    public static Room ofPlaces(int places) {
        return new Room(1024L * places, 1);
    }

    /**
     * Waits for a turn. Empty if none came in time. Whoever holds a share must not wait for a second. Any thread may
     * close it, more than once.
     */
    public Optional<Share> take(Object owner, long bytes, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        int size = kibibytes(bytes);
        Semaphore own = byOwner.get(owner);
        if (!acquire(own, size, deadline)) {
            return Optional.empty();
        }
        if (!acquire(all, size, deadline)) {
            own.release(size);
            return Optional.empty();
        }
        var held = new AtomicBoolean(true);
        return Optional.of(() -> {
            if (held.getAndSet(false)) {
                all.release(size);
                own.release(size);
            }
        });
    }

    private static boolean acquire(Semaphore room, int size, long deadline) {
        try {
            return room.tryAcquire(size, deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static int kibibytes(long bytes) {
        return Math.toIntExact(Math.ceilDiv(bytes, 1024));
    }
}
