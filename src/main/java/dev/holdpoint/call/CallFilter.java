package dev.holdpoint.call;

import dev.holdpoint.tenancy.Access;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

record CallFilter(@Nullable String status, @Nullable String subject, @Nullable String conversation,
        @Nullable String endpoint, @Nullable String tool) {

    /** A paused call whose deadline has passed counts as expired, swept or not. */
    Where where(Access access, Instant now) {
        Where where = Where.within(access, "c", subject, conversation)
                .and("c.endpoint = ?", Labels.checked("endpoint", endpoint))
                .and("c.tool = ?", Labels.checked("tool", tool));
        return status == null ? where : switch (Words.parse(CallStatus.class, "status", status)) {
            case WORKING -> where.and("c.node_id is not null and c.status = 'working'");
            case INPUT_REQUIRED -> where.and("r.tenant_id = c.tenant_id and r.instance = c.instance")
                    .and("r.status = 'pending' and r.expires_at > ?", now);
            case EXPIRED -> where.and("(c.status = 'expired' or r.status = 'pending' and r.expires_at <= ?)", now);
            default -> where.and("c.status = ?", status);
        };
    }
}
