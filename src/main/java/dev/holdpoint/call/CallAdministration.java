package dev.holdpoint.call;

import dev.holdpoint.store.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What operators may see of calls, across tenants. None of it is content. */
@Component
public class CallAdministration {

    private static final int OLDEST = 20;

    public record Counts(long working, long pending, long needingRerun, int onThisNode) {}

    public record Pending(UUID requestId, UUID callId, UUID tenantId, String instance, String asker,
            boolean needsRerun, Instant createdAt, Instant expiresAt) {}

    public record Usage(long working, long pending, long callsInLastDay) {}

    private final JdbcClient jdbc;
    private final Attempts attempts;
    private final CallReader reader;
    private final Cancellations cancellations;

    CallAdministration(JdbcClient jdbc, Attempts attempts, CallReader reader, Cancellations cancellations) {
        this.jdbc = jdbc;
        this.attempts = attempts;
        this.reader = reader;
        this.cancellations = cancellations;
    }

    public Counts counts() {
        return jdbc.sql("""
                select (select count(*) from call where node_id is not null and status = 'working'),
                    count(*), count(*) filter (where needs_rerun)
                from input_request where status = 'pending'""")
                .query((row, _) -> new Counts(row.getLong(1), row.getLong(2), row.getLong(3), attempts.all().size()))
                .single();
    }

    public List<Pending> oldestPending() {
        return jdbc.sql("""
                select id as request_id, call_id, tenant_id, instance, asker, needs_rerun, created_at, expires_at
                from input_request where status = 'pending' order by created_at limit ?""")
                .param(OLDEST).query(DataClassRowMapper.newInstance(Pending.class)).list();
    }

    public Usage usage(UUID tenantId) {
        return jdbc
                .sql("""
                        select (select count(*) from call
                                where tenant_id = :tenant and node_id is not null and status = 'working') as working,
                            (select count(*) from input_request where tenant_id = :tenant and status = 'pending') as pending,
                            (select count(*) from call
                             where tenant_id = :tenant and instance = any (array(select name from instance where tenant_id = :tenant))
                                 and id >= :since) as calls_in_last_day""")
                .param("tenant", tenantId).param("since", Ids.madeWithin(Duration.ofDays(1)))
                .query(Usage.class).single();
    }

    /** The call's status afterwards. Empty if there is no such call. */
    public Optional<CallStatus> cancel(UUID callId) {
        return jdbc.sql("select tenant_id from call where id = ?").param(callId).query(UUID.class).optional()
                .flatMap(tenantId -> reader.byId(tenantId, callId))
                .map(call -> cancellations.cancel(call, "operator").status());
    }
}
