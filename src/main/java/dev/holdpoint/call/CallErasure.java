package dev.holdpoint.call;

import dev.holdpoint.store.Ids;
import dev.holdpoint.store.Retention;
import dev.holdpoint.store.Searches;
import dev.holdpoint.tenancy.InstanceDeleted;
import dev.holdpoint.tenancy.SubjectErased;
import dev.holdpoint.tenancy.TenantDeleted;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Erases calls: with their tenant, instance or subject, and when their retention ends. Requests go with them. */
@Component
class CallErasure implements Retention {

    private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

    private final JdbcClient jdbc;
    private final CallSettings settings;
    private final Sweep results = new Sweep("update call set outcome = null, report = null", "outcome is not null");
    private final Sweep calls = new Sweep("delete from call",
            "outcome is null and status not in ('working', 'input_required')");

    CallErasure(JdbcTemplate jdbc, CallSettings settings) {
        this.jdbc = Searches.on(jdbc);
        this.settings = settings;
    }

    @Override
    public int purge(Instant now, int batch) {
        int erased = results.next(now.minus(settings.resultRetention()), batch);
        erased += calls.next(now.minus(settings.retention()), batch - erased);
        if (erased < batch) {
            results.rewind();
            calls.rewind();
        }
        return erased;
    }

    @EventListener
    void erase(TenantDeleted tenant) {
        erase(new Where().and("tenant_id = ?", tenant.tenantId()));
    }

    @EventListener
    void erase(InstanceDeleted instance) {
        erase(new Where().and("tenant_id = ?", instance.tenantId()).and("instance = ?", instance.instance()));
    }

    @EventListener
    void erase(SubjectErased subject) {
        erase(new Where().and("tenant_id = ?", subject.tenantId()).and("subject = ?", subject.subject()));
    }

    /**
     * A long history takes minutes, and a transition that met a locked row would hold up all who share its commit. So
     * the calls that were open, or have begun since, go at the last moment, though before the last of the events.
     */
    private void erase(Where theirs) {
        UUID recent = Ids.madeWithin(CLOCK_SKEW);
        UUID[] open = jdbc.sql("""
                with ended as (delete from call where %1$s and status not in ('working', 'input_required'))
                select id from call where %1$s and (node_id is not null or status = 'input_required')"""
                .formatted(theirs.sql())).params(theirs.values()).params(theirs.values())
                .query((row, _) -> row.getObject(1, UUID.class)).list().toArray(UUID[]::new);
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void beforeCommit(boolean readOnly) {
                jdbc.sql("delete from call where " + theirs.sql() + " and (id = any (?) or id > ?)")
                        .params(theirs.values()).param(open).param(recent).update();
            }

            @Override
            public int getOrder() {
                return HIGHEST_PRECEDENCE;
            }
        });
    }

    /**
     * Goes through a backlog by age, each batch from where the last one ended. From the index's start it would walk all
     * that was erased since the last vacuum.
     */
    private final class Sweep {

        private final String sql;
        private volatile OffsetDateTime from = OffsetDateTime.MIN;

        Sweep(String erasure, String condition) {
            sql = """
                    with erased as (
                        %s where ctid = any (array(
                            select ctid from call where %s and updated_at between ? and ?
                            order by updated_at limit ? for update skip locked))
                        returning updated_at)
                    select count(*), max(updated_at) from erased""".formatted(erasure, condition);
        }

        int next(Instant until, int batch) {
            return jdbc.sql(sql).params(from, until.atOffset(ZoneOffset.UTC), batch).query((row, _) -> {
                from = Objects.requireNonNullElse(row.getObject(2, OffsetDateTime.class), from);
                return row.getInt(1);
            }).single();
        }

        /** So that the next purge finds the rows that were locked. */
        void rewind() {
            from = OffsetDateTime.MIN;
        }
    }
}
