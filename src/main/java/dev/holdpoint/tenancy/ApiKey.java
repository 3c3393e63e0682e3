package dev.holdpoint.tenancy;

import dev.holdpoint.store.Ids;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Entity
class ApiKey {

    record KeySummary(UUID id, String name, Set<Scope> scopes, @Nullable String instance, @Nullable String subject,
            Instant createdAt) {}

    @Id
    private UUID id;
    private UUID tenantId;
    private byte @Nullable [] hash;
    private String name;
    private String[] scopes;
    private @Nullable String instance;
    private @Nullable String subject;
    private Instant createdAt;

    @SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
    ApiKey() {}

    ApiKey(UUID tenantId, @Nullable Secret secret, Keys.Grant grant, Instant createdAt) {
        this.id = Ids.next();
        this.tenantId = tenantId;
        this.hash = secret == null ? null : secret.hash();
        this.name = grant.name();
        this.scopes = Scope.toIds(grant.scopes());
        this.instance = grant.instance();
        this.subject = grant.subject();
        this.createdAt = createdAt;
    }

    boolean isVisibleTo(Caller caller) {
        return hash != null && tenantId.equals(caller.tenantId())
                && (caller.instance() == null || caller.instance().equals(instance))
                && (caller.subject() == null || caller.subject().equals(subject));
    }

    KeySummary summary() {
        return new KeySummary(id, name, Scope.fromIds(scopes), instance, subject, createdAt);
    }
}
