package dev.holdpoint.cluster;

import dev.holdpoint.store.Retention;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Every node on this database. One that died stays in the list for a day. */
@Component
public class Nodes implements Retention {

    private final JdbcClient jdbc;

    Nodes(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public List<NodeStatus> list() {
        return jdbc.sql("""
                select id, host, started_at, seen_at, lease_until >= now() as alive, draining, listening, now() as as_of
                from node order by started_at
                """).query(new DataClassRowMapper<>(NodeStatus.class)).list();
    }

    /** From its next heartbeat the node reports that it is not ready. False if no such node is alive. */
    public boolean drain(UUID id) {
        return setDraining(id, true);
    }

    /** Takes back {@link #drain}. */
    public boolean resume(UUID id) {
        return setDraining(id, false);
    }

    private boolean setDraining(UUID id, boolean draining) {
        return jdbc.sql("update node set draining = ? where id = ? and lease_until >= now()").params(draining, id)
                .update() == 1;
    }

    /** Leases run on the database's time, so {@code now} has no say. */
    @Override
    public int purge(Instant now, int batch) {
        return jdbc.sql("""
                delete from node where id in (select id from node where lease_until < now() - interval '1 day' limit ?)
                """).param(batch).update();
    }
}
