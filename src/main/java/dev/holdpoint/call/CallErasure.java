package dev.holdpoint.call;

import dev.holdpoint.store.Retention;
import dev.holdpoint.tenancy.InstanceDeleted;
import dev.holdpoint.tenancy.SubjectErased;
import dev.holdpoint.tenancy.TenantDeleted;
import java.time.Instant;
import java.time.ZoneOffset;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Erases calls: with their tenant, instance or subject, and when their retention ends. Requests go with them. */
@Component
class CallErasure implements Retention {

    private final JdbcClient jdbc;
    private final CallSettings settings;

    CallErasure(JdbcClient jdbc, CallSettings settings) {
        this.jdbc = jdbc;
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
        jdbc.sql("delete from call where tenant_id = ?").param(tenant.tenantId()).update();
    }

    @EventListener
    void erase(InstanceDeleted instance) {
        jdbc.sql("delete from call where tenant_id = ? and instance = ?")
                .params(instance.tenantId(), instance.instance()).update();
    }

    @EventListener
    void erase(SubjectErased subject) {
        jdbc.sql("delete from call where tenant_id = ? and subject = ?")
                .params(subject.tenantId(), subject.subject()).update();
    }
}
