package dev.holdpoint.endpoint;

import dev.holdpoint.store.Ids;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.UUID;

@Entity
@SuppressWarnings("UnusedVariable") // Queries read the ids.
class ConsentRule {

    record RuleView(String tool, Effect effect, Instant updatedAt) {}

    @Id
    private UUID id;
    private UUID endpointId;
    private String tool;
    @Enumerated(EnumType.STRING)
    private Effect effect = Effect.ASK;
    private Instant updatedAt = Instant.EPOCH;

    @SuppressWarnings("NullAway.Init") // JPA fills the fields.
    ConsentRule() {}

    ConsentRule(UUID endpointId, String tool) {
        this.id = Ids.next();
        this.endpointId = endpointId;
        this.tool = tool;
    }

    void set(Effect effect, Instant now) {
        this.effect = effect;
        this.updatedAt = now;
    }

    RuleView view() {
        return new RuleView(tool, effect, updatedAt);
    }
}
