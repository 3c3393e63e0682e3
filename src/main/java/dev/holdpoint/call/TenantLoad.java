package dev.holdpoint.call;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.api.Problem;
import dev.holdpoint.api.WaitingRoom;
import dev.holdpoint.memory.Share;
import dev.holdpoint.memory.Weights;
import dev.holdpoint.tenancy.TenantDeleted;
import dev.holdpoint.tenancy.TenantLimits;
import dev.holdpoint.tenancy.Tenants;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Keeps each tenant within its limits, and all of them within the node's memory. Calls in flight and held streams count
 * per node, pending requests in all.
 */
@Component
class TenantLoad {

    static final Ending TOO_MANY_HELD = Ending.failed("too_many_held_streams", "The server asked a question, but the"
            + " limit of held streams for this tenant, or of 32 waiting questions on one stream, is reached."
            + " Answer or cancel pending requests, or ask the operator to raise the tenant's limit.");

    private static final Duration RECOUNT = Duration.ofSeconds(30);
    private static final Duration RECOUNT_AT_LIMIT = Duration.ofMillis(500);

    private static final class Counts {
        final AtomicInteger inFlight = new AtomicInteger();
        final AtomicInteger held = new AtomicInteger();
        /** The last count, plus the calls that have started here since: each may have paused. */
        final AtomicInteger pendingAtMost = new AtomicInteger();
        final AtomicReference<Instant> counted = new AtomicReference<>(Instant.MIN);
        volatile boolean full;
    }

    /** One attempt's share. It counts as in flight until it holds a stream for a person. */
    final class Slot implements AutoCloseable {

        private final UUID tenantId;
        private final Counts counts;
        private final Share memory;
        private Share standingStream = Share.NONE;
        private boolean holding;

        private Slot(UUID tenantId, Share memory) {
            this.tenantId = tenantId;
            this.memory = memory;
            counts = countsOf(tenantId);
            counts.inFlight.incrementAndGet();
        }

        void addStandingStream(URI server) {
            standingStream.close();
            standingStream = waitingRoom.squeezeIn(Weights.ofStandingStream(server));
        }

        boolean hold() {
            if (holding) {
                return true;
            }
            int limit = Mishaps.patiently(() -> tenants.limits(tenantId)).heldStreams();
            holding = true;
            counts.inFlight.decrementAndGet();
            return counts.held.incrementAndGet() <= limit;
        }

        @Override
        public void close() {
            (holding ? counts.held : counts.inFlight).decrementAndGet();
            memory.close();
            standingStream.close();
        }
    }

    private final Map<UUID, Counts> byTenant = new ConcurrentHashMap<>();
    private final Tenants tenants;
    private final WaitingRoom waitingRoom;
    private final JdbcClient jdbc;
    private final Clock clock;

    TenantLoad(Tenants tenants, WaitingRoom waitingRoom, JdbcClient jdbc, Clock clock) {
        this.tenants = tenants;
        this.waitingRoom = waitingRoom;
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** For a new call, which is refused at a limit. */
    Slot admit(UUID tenantId, long weight) {
        TenantLimits limits = tenants.limits(tenantId);
        Counts counts = countsOf(tenantId);
        if (isFull(tenantId, counts, limits.pendingRequests())) {
            throw refusal(limits.pendingRequests() + " pending requests");
        }
        var slot = new Slot(tenantId, waitingRoom.enter(tenantId, weight));
        if (counts.inFlight.get() > limits.callsInFlight()) {
            slot.close();
            throw refusal(limits.callsInFlight() + " calls in flight");
        }
        counts.pendingAtMost.incrementAndGet();
        return slot;
    }

    /** For a call that was admitted earlier, whose answer is never refused. */
    Slot enter(UUID tenantId, long weight) {
        return new Slot(tenantId, waitingRoom.squeezeIn(weight));
    }

    int heldStreams() {
        return byTenant.values().stream().mapToInt(counts -> counts.held.get()).sum();
    }

    /**
     * Counting is slow for a large backlog, so it is done only when the last count is old or may be at the limit. A
     * caller waits for it only in the second case, and for a tenant's first count on this node.
     */
    private boolean isFull(UUID tenantId, Counts counts, int limit) {
        Instant now = clock.instant();
        Instant counted = requireNonNull(counts.counted.get());
        boolean mayBeFull = counts.full || counted.equals(Instant.MIN) || counts.pendingAtMost.get() >= limit;
        boolean due = counts.full
                ? now.isAfter(counted.plus(RECOUNT_AT_LIMIT))
                : mayBeFull || now.isAfter(counted.plus(RECOUNT));
        if (due && counts.counted.compareAndSet(counted, now)) {
            if (mayBeFull) {
                count(tenantId, counts, limit);
            } else {
                Thread.startVirtualThread(() -> Mishaps.patiently(() -> count(tenantId, counts, limit)));
            }
        }
        return counts.full;
    }

    private int count(UUID tenantId, Counts counts, int limit) {
        int count = jdbc.sql("""
                select count(*) from (
                    select from input_request r join instance i on i.tenant_id = r.tenant_id and i.name = r.instance
                    where i.tenant_id = ? and r.status = 'pending' limit ?) pending""")
                .params(tenantId, limit).query(Integer.class).single();
        counts.pendingAtMost.set(count);
        counts.full = count >= limit;
        return count;
    }

    private Counts countsOf(UUID tenantId) {
        return byTenant.computeIfAbsent(tenantId, _ -> new Counts());
    }

    @EventListener
    void forget(TenantDeleted deleted) {
        byTenant.remove(deleted.tenantId());
    }

    private static Problem refusal(String limit) {
        return new Problem(HttpStatus.TOO_MANY_REQUESTS, "limit_exceeded", "The tenant is at its limit of " + limit
                + ", and the call was not started. Try again later, or ask the operator to raise the limit.");
    }
}
