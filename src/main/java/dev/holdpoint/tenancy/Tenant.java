package dev.holdpoint.tenancy;

import static java.util.Objects.requireNonNullElse;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.UUID;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

@Entity
@DynamicUpdate
class Tenant {

    @Id
    private UUID id;
    private String name;
    private boolean suspended;
    private @Nullable Integer callsInFlight;
    private @Nullable Integer heldStreams;
    private @Nullable Integer pendingRequests;
    private @Nullable Integer requestsPerSecond;
    private Instant createdAt;

    @SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
    Tenant() {}

    Tenant(UUID id, String name, Instant createdAt) {
        this.id = id;
        this.name = name;
        this.createdAt = createdAt;
    }

    void change(TenantChange change) {
        suspended = change.suspended() == null ? suspended : change.suspended();
        callsInFlight = changed(callsInFlight, change.callsInFlight());
        heldStreams = changed(heldStreams, change.heldStreams());
        pendingRequests = changed(pendingRequests, change.pendingRequests());
        requestsPerSecond = changed(requestsPerSecond, change.requestsPerSecond());
    }

    TenantSummary summary(TenantLimits defaults) {
        return new TenantSummary(id, name, suspended, createdAt,
                new TenantLimits(requireNonNullElse(callsInFlight, defaults.callsInFlight()),
                        requireNonNullElse(heldStreams, defaults.heldStreams()),
                        requireNonNullElse(pendingRequests, defaults.pendingRequests()),
                        requireNonNullElse(requestsPerSecond, defaults.requestsPerSecond())));
    }

    private static @Nullable Integer changed(@Nullable Integer current, @Nullable Integer wanted) {
        if (wanted == null) {
            return current;
        }
        return wanted == 0 ? null : wanted;
    }
}
