package dev.holdpoint.responses;

import dev.holdpoint.store.Retention;
import dev.holdpoint.tenancy.InstanceDeleted;
import dev.holdpoint.tenancy.SubjectErased;
import dev.holdpoint.tenancy.TenantDeleted;
import java.time.Instant;
import java.time.ZoneOffset;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Erases stored responses: with their tenant, instance or subject, and once their conversation has lain idle. */
@Component
class HistoryErasure implements Retention {

    private final JdbcClient jdbc;
    private final Erasures erasures;
    private final ResponsesSettings settings;

    HistoryErasure(JdbcClient jdbc, Erasures erasures, ResponsesSettings settings) {
        this.jdbc = jdbc;
        this.erasures = erasures;
        this.settings = settings;
    }

    @Override
    public int purge(Instant now, int batch) {
        return jdbc.sql("""
                delete from response where id in (
                    select id from response old
                    where created_at <= :limit
                        and not exists (select from response where root_id = old.root_id and created_at > :limit)
                    limit :batch for update skip locked)""")
                .param("limit", now.minus(settings.retention()).atOffset(ZoneOffset.UTC)).param("batch", batch)
                .update();
    }

    @EventListener
    void erase(TenantDeleted deleted) {
        jdbc.sql("delete from response where tenant_id = ?").param(deleted.tenantId()).update();
    }

    @EventListener
    void erase(InstanceDeleted deleted) {
        jdbc.sql("delete from response where tenant_id = ? and instance = ?")
                .params(deleted.tenantId(), deleted.instance()).update();
    }

    @EventListener
    void erase(SubjectErased erased) {
        erasures.record(erased);
        jdbc.sql("delete from response where tenant_id = ? and subject = ?")
                .params(erased.tenantId(), erased.subject()).update();
    }
}
