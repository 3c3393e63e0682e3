package dev.holdpoint.event;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.holdpoint.store.Ids;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the audit trail. It is stored unsealed and sent to webhooks, so {@code detail} holds only names, counts
 * and codes.
 *
 * @param instance null for what concerns the whole tenant
 * @param callId if set, the instance, subject and conversation are that call's; if not, there is no conversation
 */
public record Event(UUID id, @JsonIgnore UUID tenantId, @Nullable String instance, String type, Instant at,
        String actor, @Nullable UUID callId, @Nullable UUID requestId, @Nullable String endpoint, @Nullable String tool,
        @Nullable String subject, @Nullable String conversation, @Nullable String reference, @Nullable String traceId,
        Map<String, Object> detail) {

    /** An event that concerns no call, endpoint or subject. */
    public static Event of(UUID tenantId, @Nullable String instance, String type, Instant at, String actor,
            Map<String, Object> detail) {
        return new Event(Ids.next(), tenantId, instance, type, at, actor, null, null, null, null, null, null, null,
                null, detail);
    }
}
