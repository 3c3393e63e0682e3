package dev.holdpoint.call;

import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Scope;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

record RequestFilter(String status, @Nullable String subject, @Nullable String conversation,
        @Nullable String reference, @Nullable UUID callId) {

    boolean isIndexed() {
        return status.equals("pending") && reference == null && callId == null;
    }

    /** A pending request whose deadline has passed counts as expired, swept or not. */
    Where where(Access access, Instant now) {
        Where where = Where.within(access, "r", subject, conversation)
                .and("c.reference = ?", Labels.checked("reference", reference))
                .and("r.call_id = ?", callId);
        if (!status.equals("pending")) {
            // Only pending requests have indexes for these. The others are found through their calls.
            where.and("c.subject = ?", access.subject(subject))
                    .and("c.conversation = ?", access.conversation(conversation));
        }
        if (!access.has(Scope.CALL)) {
            where.and("r.audience = 'person'");
        }
        return status.equals("all") ? where : switch (Words.parse(RequestStatus.class, "status", status)) {
            case PENDING -> where.and("r.status = 'pending' and r.expires_at > ?", now);
            case EXPIRED -> where.and("(r.status = 'expired' or r.status = 'pending' and r.expires_at <= ?)", now);
            default -> where.and("r.status = ?", status);
        };
    }
}
