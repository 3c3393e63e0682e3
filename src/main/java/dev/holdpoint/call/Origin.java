package dev.holdpoint.call;

import dev.holdpoint.connector.Invocation;
import dev.holdpoint.event.Event;
import dev.holdpoint.store.Ids;
import dev.holdpoint.tenancy.Access;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What is fixed when a call starts. */
record Origin(UUID id, UUID tenantId, String instance, String endpoint, UUID endpointId, String serverHost,
        String method, String tool, @Nullable String subject, @Nullable String conversation,
        @Nullable String reference, String traceId, Duration inputTimeout, @Nullable Idempotency idempotency,
        Instant createdAt) {

    static final String TOOL_CALL = "tools/call";

    boolean callsTool() {
        return method.equals(TOOL_CALL);
    }

    boolean isVisibleTo(Access access) {
        return instance.equals(access.instance()) && access.sees(subject, conversation);
    }

    Invocation invocation(ObjectNode params, @Nullable JsonNode definition) {
        return new Invocation(method, params, definition, TraceIds.onTheWire(traceId), inputTimeout);
    }

    Event event(String type, Instant at, String actor, @Nullable UUID requestId, Map<String, Object> detail) {
        return new Event(Ids.next(), tenantId, instance, type, at, actor, id, requestId, endpoint, tool, subject,
                conversation, reference, traceId, detail);
    }
}
