package dev.holdpoint.event;

import java.util.Objects;
import java.util.UUID;
import java.util.function.BiConsumer;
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

    /** The narrowest topic that has all those events. A null is all instances, subjects or conversations. */
    static long feed(UUID tenantId, @Nullable String instance, @Nullable String subject,
            @Nullable String conversation) {
        long tenant = hash(tenantId);
        if (subject != null) {
            return mix(mix(tenant, 's'), subject.hashCode());
        }
        return conversation != null
                ? mix(mix(tenant, 'c'), conversation.hashCode())
                : mix(tenant, Objects.hashCode(instance));
    }

    static long inbox(UUID tenantId, @Nullable String instance, @Nullable String subject,
            @Nullable String conversation) {
        return mix(feed(tenantId, instance, subject, conversation), ~Objects.hashCode(instance));
    }

    static void touchedBy(UUID tenantId, @Nullable String instance, @Nullable String subject,
            @Nullable String conversation, @Nullable UUID callId, String type, LongConsumer topics) {
        boolean asks = type.startsWith("input_request.");
        BiConsumer<@Nullable String, @Nullable String> touch = (ofSubject, ofConversation) -> {
            topics.accept(feed(tenantId, instance, ofSubject, ofConversation));
            if (asks) {
                topics.accept(inbox(tenantId, instance, ofSubject, ofConversation));
            }
        };
        if (callId != null) {
            topics.accept(call(callId));
        }
        topics.accept(feed(tenantId, null, null, null));
        touch.accept(null, null);
        if (subject != null) {
            touch.accept(subject, null);
        }
        if (conversation != null) {
            touch.accept(null, conversation);
        }
    }

    private static long hash(UUID id) {
        return mix(id.getMostSignificantBits(), id.getLeastSignificantBits());
    }

    private static long mix(long hash, long next) {
        return hash * GOLDEN_RATIO + next;
    }
}
