package dev.holdpoint.tenancy;

import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Problem;
import dev.holdpoint.tenancy.ApiKey.KeySummary;
import java.time.Clock;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** A tenant's API keys. A caller sees those within its own instance and subject. */
@Component
public class Keys {

    record Grant(String name, Set<Scope> scopes, @Nullable String instance, @Nullable String subject) {}

    record IssuedKey(UUID id, Secret apiKey, String name, Set<Scope> scopes, @Nullable String instance,
            @Nullable String subject) {}

    private final ApiKeyRepository repository;
    private final Tokens tokens;
    private final ApplicationEventPublisher events;
    private final Clock clock;

    Keys(ApiKeyRepository repository, Tokens tokens, ApplicationEventPublisher events, Clock clock) {
        this.repository = repository;
        this.tokens = tokens;
        this.events = events;
        this.clock = clock;
    }

    /**
     * The id of the key, unlisted and without a secret, on which hangs all that people from the tenant's identity provider make. Its tokens and sessions so far are revoked.
     */
    @Transactional
    public UUID standIn(UUID tenantId) {
        var grant = new Grant("single sign-on", EnumSet.allOf(Scope.class), null, null);
        UUID id = repository.lockStandIn(tenantId)
                .orElseGet(() -> repository.saveAndFlush(new ApiKey(tenantId, null, grant, clock.instant()))).summary()
                .id();
        tokens.revokeAllOf(id);
        return id;
    }

    @Transactional
    public void deleteStandIn(UUID tenantId) {
        repository.lockStandIn(tenantId).ifPresent(repository::delete);
    }

    @Transactional
    IssuedKey issue(UUID tenantId, Grant grant, String actor) {
        Secret secret = Secret.generate(Identity.Kind.KEY.prefix());
        KeySummary key = repository.saveAndFlush(new ApiKey(tenantId, secret, grant, clock.instant())).summary();
        audit(tenantId, "key.created", actor, key);
        return new IssuedKey(key.id(), secret, key.name(), key.scopes(), key.instance(), key.subject());
    }

    Page<KeySummary> list(Caller caller, Paging paging) {
        return Page.of(repository.findWithin(caller.tenantId(), caller.instance(), caller.subject(),
                paging.afterOrFirst(), paging.limit() + 1).stream().map(ApiKey::summary).toList(), paging,
                KeySummary::id);
    }

    KeySummary read(Caller caller, UUID keyId) {
        return repository.findById(keyId).filter(key -> key.isVisibleTo(caller))
                .orElseThrow(() -> Problem.notFound("There is no such key. GET /v1/keys lists them.")).summary();
    }

    @Transactional
    void delete(Caller caller, UUID keyId) {
        audit(caller.tenantId(), "key.deleted", caller.actor(), read(caller, keyId));
        repository.deleteById(keyId);
    }

    @EventListener
    void erase(SubjectErased erased) {
        repository.deleteByTenantIdAndSubject(erased.tenantId(), erased.subject());
    }

    private void audit(UUID tenantId, String type, String actor, KeySummary key) {
        events.publishEvent(new TenancyChanged(tenantId, key.instance(), type, actor,
                Map.of("keyId", key.id().toString(), "scopes", List.of(Scope.toIds(key.scopes())))));
    }
}
