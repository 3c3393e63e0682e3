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
        // Every call meets this. It lets the planner join the two indexes that between them have every call.
        return status == null
                ? where.and("(c.status <> 'working' or c.node_id is not null)")
                : switch (Words.parse(CallStatus.class, "status", status)) {
                    case WORKING -> where.and("c.node_id is not null and c.status = 'working'");
                    case INPUT_REQUIRED -> where.and("c.status = 'input_required' and r.expires_at > ?", now);
                    case EXPIRED -> where.and("""
                            (c.status = 'expired' or c.id = any (array(
                                select call_id from input_request, (values (?::timestamptz)) clock (now)
                                where status = 'pending' and due_at <= now and expires_at <= now)))""", now);
                    default -> where.and("c.status = ?", status);
                };
    }
}
