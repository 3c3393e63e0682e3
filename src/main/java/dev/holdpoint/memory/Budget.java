package dev.holdpoint.memory;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;

/**
 * The heap that calls, waits and streams may hold together, by their {@link Weights}. Most of it goes to whoever comes
 * first, for one atomic add. The rest is a reserve, of which each tenant gets only a part. Close each share once.
 */
@Component
public class Budget {

    private static final int RESERVE_FRACTION = 16;
    private static final int TENANTS_IN_RESERVE = 4;
    private static final long LEAST_RESERVE = 4 << 20;

    private final long size;
    private final long reserve;
    private final AtomicLong common = new AtomicLong();
    private final Map<UUID, Long> reservedByTenant = new HashMap<>();
    private volatile long reserved;

    Budget(BudgetSettings settings, MeterRegistry registry) {
        size = settings.bytesOf(Runtime.getRuntime().maxMemory());
        reserve = Math.max(size / RESERVE_FRACTION, LEAST_RESERVE);
        Gauge.builder("holdpoint.held.memory", () -> common.get() + reserved).baseUnit("bytes")
                .description("Heap that this node's calls, waits and streams hold").register(registry);
        Gauge.builder("holdpoint.held.memory.limit", () -> size).baseUnit("bytes")
                .description("Heap that they may hold").register(registry);
    }

    public long size() {
        return size;
    }

    /** Empty if there is no room. The last holder may be larger than what is left: it is in memory already. */
    public Optional<Share> draw(UUID tenantId, long bytes) {
        return drawBelow(size - reserve, tenantId, bytes);
    }

    /** For a request that says that it answers. It may be a replay, so it too has a bound, but a higher one. */
    public Optional<Share> drawToAnswer(UUID tenantId, long bytes) {
        return drawBelow(size, tenantId, bytes);
    }

    private Optional<Share> drawBelow(long bound, UUID tenantId, long bytes) {
        if (common.get() < bound) {
            return Optional.of(overdraw(bytes));
        }
        return takeReserved(tenantId, bytes) ? Optional.of(() -> returnReserved(tenantId, bytes)) : Optional.empty();
    }

    /** For what must not be refused. It never touches the reserve, so it cannot shut another tenant out. */
    public Share overdraw(long bytes) {
        common.addAndGet(bytes);
        return () -> common.addAndGet(-bytes);
    }

    private synchronized boolean takeReserved(UUID tenantId, long bytes) {
        long own = reservedByTenant.getOrDefault(tenantId, 0L) + bytes;
        if (own > reserve / TENANTS_IN_RESERVE || reserved + bytes > reserve) {
            return false;
        }
        reservedByTenant.put(tenantId, own);
        reserved += bytes;
        return true;
    }

    private synchronized void returnReserved(UUID tenantId, long bytes) {
        reservedByTenant.computeIfPresent(tenantId, (_, own) -> own == bytes ? null : own - bytes);
        reserved -= bytes;
    }
}
