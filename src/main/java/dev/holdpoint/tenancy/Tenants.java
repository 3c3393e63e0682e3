package dev.holdpoint.tenancy;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Problem;
import dev.holdpoint.store.Ids;
import dev.holdpoint.vault.Vault;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The operator's customers. */
@Component
public class Tenants {

    static final String OPERATOR = "operator";

    record CreatedTenant(UUID id, String name, Secret apiKey, Secret agentKey) {}

    private final TenantRepository repository;
    private final RecentKeys recentKeys;
    private final Erasing erasing;
    private final Keys keys;
    private final Vault vault;
    private final TenantLimits defaults;
    private final TransactionTemplate transaction;
    private final ApplicationEventPublisher events;
    private final Clock clock;
    private final Cache<UUID, TenantLimits> limits = Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(10))
            .build();

    Tenants(TenantRepository repository, Keys keys, Vault vault, LimitSettings settings,
            TransactionTemplate transaction, ApplicationEventPublisher events, Clock clock, RecentKeys recentKeys,
            Erasing erasing) {
        this.repository = repository;
        this.keys = keys;
        this.vault = vault;
        this.defaults = settings.limits();
        this.transaction = transaction;
        this.events = events;
        this.clock = clock;
        this.recentKeys = recentKeys;
        this.erasing = erasing;
    }

    /** A change made on another node shows within ten seconds. */
    public TenantLimits limits(UUID tenantId) {
        TenantLimits known = limits.getIfPresent(tenantId);
        if (known == null) {
            known = repository.findById(tenantId).map(tenant -> tenant.summary(defaults).limits()).orElse(defaults);
            limits.put(tenantId, known);
        }
        return known;
    }

    public TenantSummary read(UUID tenantId) {
        return find(tenantId).summary(defaults);
    }

    public Page<TenantSummary> list(Paging paging) {
        return Page.of(repository.findByIdGreaterThanOrderById(paging.afterOrFirst(), Limit.of(paging.limit() + 1))
                .stream().map(tenant -> tenant.summary(defaults)).toList(), paging, TenantSummary::id);
    }

    public void change(UUID tenantId, TenantChange change) {
        recentKeys.unsettle(tenantId);
        transaction.executeWithoutResult(_ -> {
            Tenant tenant = find(tenantId);
            tenant.change(change);
            audit(tenantId, "tenant.changed", Map.of("suspended", tenant.summary(defaults).suspended()));
        });
        limits.invalidate(tenantId);
    }

    public void rotateDataKey(UUID tenantId) {
        find(tenantId);
        vault.rotate(tenantId);
        transaction.executeWithoutResult(_ -> audit(tenantId, "tenant.key_rotated", Map.of()));
    }

    CreatedTenant create(String name) {
        UUID id = Ids.next();
        return transaction.execute(_ -> {
            repository.saveAndFlush(new Tenant(id, name, clock.instant()));
            vault.createKeys(id);
            return new CreatedTenant(id, name, issueFullKey(id).apiKey(),
                    keys.issue(id, new Keys.Grant("agent", Set.of(Scope.CALL), null, null), OPERATOR).apiKey());
        });
    }

    Keys.IssuedKey issueFullKey(UUID tenantId) {
        find(tenantId);
        return keys.issue(tenantId, new Keys.Grant("admin", EnumSet.allOf(Scope.class), null, null), OPERATOR);
    }

    void delete(UUID tenantId) {
        erasing.run(tenantId, () -> {
            Tenant tenant = find(tenantId);
            events.publishEvent(new TenantDeleted(tenantId));
            vault.destroyKeys(tenantId);
            repository.delete(tenant);
            // The cascade may be long, so it must come before the last-moment erasure of open calls, not at the commit.
            repository.flush();
        });
    }

    private Tenant find(UUID tenantId) {
        return repository.findById(tenantId)
                .orElseThrow(() -> Problem.notFound("There is no such tenant. GET /v1/tenants lists them."));
    }

    private void audit(UUID tenantId, String type, Map<String, Object> detail) {
        events.publishEvent(new TenancyChanged(tenantId, null, type, OPERATOR, detail));
    }
}
