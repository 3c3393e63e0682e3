package dev.holdpoint.tenancy;

import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** A tenant's agents. Plain SQL, because simultaneous puts of one name need an upsert. */
@Component
class Instances {

    record Instance(String id, @Nullable String title, List<String> allowedOrigins, Instant createdAt) {}

    record Put(Instance instance, boolean created) {}

    private final JdbcClient jdbc;
    private final ApplicationEventPublisher events;
    private final Clock clock;

    Instances(JdbcClient jdbc, ApplicationEventPublisher events, Clock clock) {
        this.jdbc = jdbc;
        this.events = events;
        this.clock = clock;
    }

    @Transactional
    Put put(Caller caller, String name, @Nullable String title, List<String> origins) {
        Put put = jdbc.sql("""
                insert into instance (tenant_id, name, title, allowed_origins, created_at) values (?, ?, ?, ?, ?)
                on conflict (tenant_id, name)
                do update set title = excluded.title, allowed_origins = excluded.allowed_origins
                returning *, xmax = 0 as created""").param(caller.tenantId()).param(name).param(title)
                .param(origins.toArray(String[]::new)).param(Timestamp.from(clock.instant()))
                .query((row, _) -> new Put(instance(row), row.getBoolean("created"))).single();
        events.publishEvent(new TenancyChanged(caller.tenantId(), name,
                put.created() ? "instance.created" : "instance.changed", caller.actor(), Map.of()));
        return put;
    }

    Instance read(Caller caller, String name) {
        return find(caller.tenantId(), name).filter(_ -> caller.reaches(name)).orElseThrow(Access::noSuchInstance);
    }

    Page<Instance> list(Caller caller, Paging paging) {
        return Page.of(jdbc.sql("""
                select * from instance where tenant_id = ? and name > ? and name = coalesce(?, name)
                order by name limit ?""").param(caller.tenantId()).param(Objects.toString(paging.cursor(), ""))
                .param(caller.instance()).param(paging.limit() + 1).query((row, _) -> instance(row)).list(), paging,
                Instance::id);
    }

    /** Call it in a transaction. */
    void delete(Access access) {
        String actor = access.caller().actor();
        events.publishEvent(new InstanceDeleted(access.tenantId(), access.instance(), actor));
        jdbc.sql("delete from instance where tenant_id = ? and name = ?").params(access.tenantId(), access.instance())
                .update();
        // Recorded for the tenant, since the instance's own trail goes with it.
        events.publishEvent(new TenancyChanged(access.tenantId(), null, "instance.deleted", actor,
                Map.of("instance", access.instance())));
    }

    Optional<Instance> find(UUID tenantId, String name) {
        return jdbc.sql("select * from instance where tenant_id = ? and name = ?").params(tenantId, name)
                .query((row, _) -> instance(row)).optional();
    }

    private static Instance instance(ResultSet row) throws SQLException {
        return new Instance(row.getString("name"), row.getString("title"),
                List.of((String[]) row.getArray("allowed_origins").getArray()),
                row.getTimestamp("created_at").toInstant());
    }
}
