package dev.holdpoint.endpoint;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One subject's standing yes to one tool, as it was defined at the time. */
@Entity
@SuppressWarnings("NullAway.Init") // JPA fills the fields.
class RememberedApproval {

    record ApprovalView(UUID id, String endpoint, String tool, String subject, @Nullable String conversation,
            String actor, Instant createdAt) {}

    @Id
    private UUID id;
    @ManyToOne(optional = false)
    private Endpoint endpoint;
    private String subject;
    private String tool;
    private @Nullable String conversation;
    private String actor;
    private Instant createdAt;

    EndpointRef endpoint() {
        return endpoint.ref();
    }

    ApprovalView view() {
        return new ApprovalView(id, endpoint().name(), tool, subject, conversation, actor, createdAt);
    }
}
