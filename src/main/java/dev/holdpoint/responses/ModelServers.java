package dev.holdpoint.responses;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.store.Columns;
import dev.holdpoint.store.Ids;
import dev.holdpoint.store.KeyedQuery;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.TenancyChanged;
import dev.holdpoint.vault.Vault;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** The instances' model servers, sealed. They are read for each response, so a change holds on every node at once. */
@Component
class ModelServers {

    private static final String PURPOSE = "model server";

    private record Row(UUID id, byte[] sealed) {}

    private final KeyedQuery<Access, Row> stored;
    private final JdbcTemplate jdbc;
    private final Vault vault;
    private final ApplicationEventPublisher publisher;

    ModelServers(JdbcTemplate jdbc, Vault vault, ApplicationEventPublisher publisher) {
        this.jdbc = jdbc;
        this.vault = vault;
        this.publisher = publisher;
        stored = new KeyedQuery<>(jdbc,
                Columns.<Access>none().uuid("tenant_id", Access::tenantId).text("instance", Access::instance),
                "select id, sealed from model_server where tenant_id = k.tenant_id and instance = k.instance",
                (row, _) -> new Row(row.getObject(1, UUID.class), row.getBytes(2)));
    }

    Optional<ModelServer> find(Access access) {
        return stored.find(access).map(row -> Json.MAPPER
                .readValue(vault.open(access.tenantId(), PURPOSE, row.id(), row.sealed()), ModelServer.class));
    }

    @Transactional
    void put(Access access, ModelServer server) {
        UUID id = Ids.next();
        jdbc.update("""
                insert into model_server (tenant_id, instance, id, sealed) values (?, ?, ?, ?)
                on conflict (tenant_id, instance) do update set id = excluded.id, sealed = excluded.sealed""",
                access.tenantId(), access.instance(), id,
                vault.seal(access.tenantId(), PURPOSE, id, Json.bytes(server)));
        audit(access, "model.changed");
    }

    /** Whether there was one. */
    @Transactional
    boolean delete(Access access) {
        boolean deleted = jdbc.update("delete from model_server where tenant_id = ? and instance = ?",
                access.tenantId(), access.instance()) > 0;
        if (deleted) {
            audit(access, "model.deleted");
        }
        return deleted;
    }

    private void audit(Access access, String type) {
        publisher.publishEvent(
                new TenancyChanged(access.tenantId(), access.instance(), type, access.caller().actor(), Map.of()));
    }
}
