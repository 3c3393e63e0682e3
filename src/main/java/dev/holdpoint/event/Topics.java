package dev.holdpoint.event;

import java.util.Objects;
import java.util.UUID;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Names what can be watched by a hash that is the same on every node. So a hint says nothing about a tenant, and two
 * topics that collide cost only a needless read.
 */
final class Topics {

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private Topics() {}

    static long call(UUID callId) {
        return hash(callId);
    }

    /** A null instance or subject is all of them. */
    static long feed(UUID tenantId, @Nullable String instance, @Nullable String subject) {
        return mix(mix(hash(tenantId), Objects.hashCode(instance)), Objects.hashCode(subject));
    }

    static long inbox(UUID tenantId, @Nullable String instance, @Nullable String subject) {
        return ~feed(tenantId, instance, subject);
    }

    static void touchedBy(UUID tenantId, @Nullable String instance, @Nullable String subject, @Nullable UUID callId,
            String type, LongConsumer topics) {
        if (callId != null) {
            topics.accept(call(callId));
        }
        topics.accept(feed(tenantId, null, null));
        topics.accept(feed(tenantId, instance, null));
        if (subject != null) {
            topics.accept(feed(tenantId, instance, subject));
        }
        if (type.startsWith("input_request.")) {
            topics.accept(inbox(tenantId, instance, null));
            if (subject != null) {
                topics.accept(inbox(tenantId, instance, subject));
            }
        }
    }

    private static long hash(UUID id) {
        return mix(id.getMostSignificantBits(), id.getLeastSignificantBits());
    }

    private static long mix(long hash, long next) {
        return hash * GOLDEN_RATIO + next;
    }
}
