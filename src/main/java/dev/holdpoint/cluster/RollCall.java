package dev.holdpoint.cluster;

import dev.holdpoint.store.Batcher;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;

/** Finds out whether another node is alive at this moment: by its reply to a hint, or else by its next heartbeat. */
@Component
class RollCall {

    private static final Duration LIMIT = Duration.ofSeconds(3);
    private static final long LOOK_EVERY_MILLIS = 40;

    private final Map<String, CountDownLatch> awaited = new ConcurrentHashMap<>();
    private final AtomicLong calls = new AtomicLong();
    private final Batcher<UUID, List<NodeStatus>> roll;
    private final Hints.Topic ping;
    private final Lease lease;
    private final String self;

    RollCall(Hints hints, Lease lease, Nodes nodes) {
        this.lease = lease;
        this.self = lease.id().toString();
        this.roll = new Batcher<>(asked -> Collections.nCopies(asked.size(), nodes.list()));
        Hints.Topic pong = hints.topic("pong", this::replied);
        this.ping = hints.topic("ping", call -> {
            if (call.startsWith(self) && lease.isFresh()) {
                pong.send(call);
            }
        });
    }

    boolean answers(UUID other) {
        String call = other + "/" + self + "/" + calls.incrementAndGet();
        var reply = new CountDownLatch(1);
        awaited.put(call, reply);
        try {
            ping.send(call);
            return awaitProof(other, reply);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            awaited.remove(call);
        }
    }

    private boolean awaitProof(UUID other, CountDownLatch reply) throws InterruptedException {
        long deadline = System.nanoTime() + LIMIT.toNanos();
        Instant firstLook = null;
        while (!reply.await(LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS)) {
            NodeStatus status = roll.run(other).stream().filter(node -> node.id().equals(other)).findAny().orElse(null);
            // Just after an outage every lease has run out, and says nothing.
            if (status == null || (!status.alive() && lease.isSteady())) {
                return false;
            }
            if (firstLook == null) {
                firstLook = status.asOf();
            } else if (status.seenAt().isAfter(firstLook)) {
                return true;
            }
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
        }
        return true;
    }

    private void replied(String call) {
        CountDownLatch reply = awaited.get(call);
        if (reply != null) {
            reply.countDown();
        }
    }
}
