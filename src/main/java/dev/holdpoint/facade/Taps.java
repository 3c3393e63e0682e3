package dev.holdpoint.facade;

import dev.holdpoint.endpoint.Directory;
import dev.holdpoint.endpoint.EndpointView;
import dev.holdpoint.endpoint.Inquiry;
import dev.holdpoint.event.Registration;
import dev.holdpoint.memory.Budget;
import dev.holdpoint.memory.Weights;
import dev.holdpoint.tenancy.Tenants;
import jakarta.annotation.PreDestroy;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The streams on which this node hears from servers, one for all the clients of a subject and conversation. */
@Component
class Taps {

    /** A client is not kept waiting longer than this for a stream to open. */
    private static final Duration PATIENCE = Duration.ofMillis(500);

    /** An endpoint whose URL changes gets a new id. */
    private record Key(Inquiry inquiry, UUID endpointId) {}

    private final Map<Key, Tap> taps = new ConcurrentHashMap<>();
    private final Directory directory;
    private final Tenants tenants;
    private final Budget budget;

    Taps(Directory directory, Tenants tenants, Budget budget) {
        this.directory = directory;
        this.tenants = tenants;
        this.budget = budget;
    }

    /** Beyond the tenant's held streams or the node's memory, a client hears only what servers say on other streams. */
    Registration hold(Visit visit, EndpointView endpoint, Set<String> resources) {
        Inquiry inquiry = visit.about(endpoint.name());
        var key = new Key(inquiry, endpoint.id());
        if (!taps.containsKey(key)
                && countOf(inquiry.tenantId()) >= tenants.limits(inquiry.tenantId()).heldStreams()) {
            return () -> {};
        }
        var holder = new Object();
        Tap tap = taps.compute(key, (_, existing) -> Optional.ofNullable(existing)
                .or(() -> budget.draw(inquiry.tenantId(), Weights.EXCHANGE_OVER_TLS)
                        .map(memory -> new Tap(uris -> directory.listen(inquiry, uris), memory)))
                .map(found -> found.heldBy(holder, resources)).orElse(null));
        if (tap == null) {
            return () -> {};
        }
        CompletableFuture.runAsync(Aside.guarded(tap::tend), Thread::startVirtualThread)
                .completeOnTimeout(null, PATIENCE.toMillis(), TimeUnit.MILLISECONDS).join();
        return () -> tap.release(holder);
    }

    @Scheduled(fixedDelay = 5000)
    void tend() {
        for (Key key : taps.keySet()) {
            taps.computeIfPresent(key, (_, tap) -> {
                if (tap.needsTending()) {
                    Aside.run(tap::tend);
                }
                if (tap.isHeld()) {
                    return tap;
                }
                tap.memory().close();
                return null;
            });
        }
    }

    @PreDestroy
    void close() {
        taps.values().forEach(tap -> Aside.run(tap::abandon));
    }

    private long countOf(UUID tenantId) {
        return taps.keySet().stream().filter(key -> key.inquiry().tenantId().equals(tenantId)).count();
    }
}
