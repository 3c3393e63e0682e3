package dev.holdpoint.endpoint;

import dev.holdpoint.tenancy.InstanceDeleted;
import dev.holdpoint.tenancy.SubjectErased;
import dev.holdpoint.tenancy.TenantDeleted;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Follows deletions. The rows of an endpoint, instance or tenant go by their foreign keys; a subject's go here. */
@Component
class Erasure {

    private static final List<String> SUBJECT_TABLES = List.of("invitation", "credential", "remembered_approval");

    private final JdbcClient jdbc;
    private final Revocations revocations;

    Erasure(JdbcClient jdbc, Revocations revocations) {
        this.jdbc = jdbc;
        this.revocations = revocations;
    }

    @EventListener
    void on(SubjectErased erased) {
        revoke(erased.tenantId(), "c.subject", erased.subject());
        for (String table : SUBJECT_TABLES) {
            jdbc.sql("delete from " + table
                    + " where subject = ? and endpoint_id in (select id from endpoint where tenant_id = ?)")
                    .params(erased.subject(), erased.tenantId()).update();
        }
    }

    @EventListener
    void on(EndpointRetired retired) {
        revoke(retired.tenantId(), "e.id", retired.endpointId());
    }

    @EventListener
    void on(InstanceDeleted deleted) {
        revoke(deleted.tenantId(), "e.instance", deleted.instance());
    }

    @EventListener
    void on(TenantDeleted deleted) {
        revoke(deleted.tenantId(), "e.tenant_id", deleted.tenantId());
    }

    private void revoke(UUID tenantId, String column, Object value) {
        jdbc.sql("""
                select e.instance, e.name, e.id as endpoint_id, c.id as credential_id, c.subject, c.version, c.sealed
                from endpoint e join credential c on c.endpoint_id = e.id
                where e.tenant_id = ? and %s = ?""".formatted(column)).params(tenantId, value)
                .query((row, _) -> Map.entry(new EndpointRef(tenantId, row.getString("instance"), row.getString("name"),
                        row.getObject("endpoint_id", UUID.class)), StoredCredential.read(row)))
                .list().stream()
                .collect(Collectors.groupingBy(Map.Entry::getKey,
                        Collectors.mapping(Map.Entry::getValue, Collectors.toList())))
                .forEach(revocations::afterCommit);
    }
}
