package dev.holdpoint.egress;

import dev.holdpoint.memory.Room;
import dev.holdpoint.memory.Share;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One transfer's turn in the room for large responses. A server that floods it takes only its own half. */
final class Turn {

    /** A body or event up to this size needs no turn: 2 MiB in a heap of 512. */
    static final long FREE_BYTES = Runtime.getRuntime().maxMemory() / 256;

    private static final Duration LOOK_AGAIN = Duration.ofSeconds(1);

    /** Streams have no deadline of their own, and one that drips must not keep others waiting for ever. */
    private static final long LONGEST_SECONDS = 120;

    private final Room room;
    private final String server;
    private final AtomicReference<@Nullable Share> share = new AtomicReference<>();

    Turn(Room room, String server) {
        this.room = room;
        this.server = server;
    }

    /** Returns with a turn, or without one once nobody wants it. */
    void await(long bytes, BooleanSupplier cancelled, Runnable whenOverdue) {
        while (share.get() == null && !cancelled.getAsBoolean()) {
            room.take(server, bytes, LOOK_AGAIN).ifPresent(taken -> {
                share.set(taken);
                CompletableFuture.delayedExecutor(LONGEST_SECONDS, TimeUnit.SECONDS).execute(() -> {
                    if (taken.equals(share.get())) {
                        whenOverdue.run();
                    }
                });
            });
        }
    }

    @Nullable
    Share handOver() {
        return share.getAndSet(null);
    }

    void end() {
        Share held = handOver();
        if (held != null) {
            held.close();
        }
    }
}
