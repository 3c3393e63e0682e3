package dev.holdpoint.event;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Which events a reader gets. A null or empty part leaves nothing out.
 *
 * @param types exact types, or families such as {@code call.*}
 */
record Selection(@Nullable UUID tenantId, @Nullable String instance, @Nullable String subject,
        @Nullable String conversation, @Nullable UUID callId, List<String> types) {

    static final Selection EVERYTHING = new Selection(null, null, null, null, null, List.of());
}
