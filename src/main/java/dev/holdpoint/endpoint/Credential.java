package dev.holdpoint.endpoint;

import dev.holdpoint.store.Ids;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A replaced or refreshed secret keeps its row, so that a paused call goes on with the new one. */
@Entity
@SuppressWarnings("UnusedVariable") // Queries read the ids.
class Credential {

    @Id
    private UUID id;
    private UUID endpointId;
    private @Nullable String subject;
    private byte[] sealed = {};
    private int version;
    private Instant createdAt;
    private Instant updatedAt;

    @SuppressWarnings("NullAway.Init") // JPA fills the fields.
    Credential() {}

    Credential(UUID endpointId, @Nullable String subject, Instant now) {
        this.id = Ids.next();
        this.endpointId = endpointId;
        this.subject = subject;
        this.createdAt = now;
        this.updatedAt = now;
    }

    void replace(byte[] sealed, Instant now) {
        this.sealed = sealed;
        this.version++;
        this.updatedAt = now;
    }

    boolean isNew() {
        return version == 0;
    }

    StoredCredential stored() {
        return new StoredCredential(id, subject, version, sealed);
    }

    CredentialView view(Secret secret) {
        return CredentialView.of(id, subject, secret, createdAt, updatedAt);
    }
}
