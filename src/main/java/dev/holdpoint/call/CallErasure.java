package dev.holdpoint.call;

import dev.holdpoint.store.Ids;
import dev.holdpoint.store.Retention;
import dev.holdpoint.store.Searches;
import dev.holdpoint.tenancy.InstanceDeleted;
import dev.holdpoint.tenancy.SubjectErased;
import dev.holdpoint.tenancy.TenantDeleted;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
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

    CallErasure(JdbcTemplate jdbc, CallSettings settings) {
        this.jdbc = Searches.on(jdbc);
        this.settings = settings;
    }

    @Override
    public int purge(Instant now, int batch) {
        int results = jdbc.sql("""
                update call set outcome = null, report = null where id in (
                    select id from call where outcome is not null and updated_at <= ?
                    order by updated_at limit ? for update skip locked)""")
                .params(now.minus(settings.resultRetention()).atOffset(ZoneOffset.UTC), batch).update();
        return results + jdbc.sql("""
                delete from call where id in (
                    select id from call
                    where outcome is null and status not in ('working', 'input_required') and updated_at <= ?
                    order by updated_at limit ? for update skip locked)""")
                .params(now.minus(settings.retention()).atOffset(ZoneOffset.UTC), batch - results).update();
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
}
