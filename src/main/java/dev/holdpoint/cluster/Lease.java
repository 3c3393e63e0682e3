package dev.holdpoint.cluster;

import dev.holdpoint.store.Ids;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** This node's row, and what its renewals have shown. */
@Component
class Lease {

    private static final String RENEW = """
            insert into node (id, host, lease_until, draining, listening)
            values (:id, :host, now() + :millis * interval '1 millisecond', :stopping, :listening)
            on conflict (id) do update
            set seen_at = now(), lease_until = excluded.lease_until, listening = excluded.listening,
                draining = node.draining or excluded.draining
            returning draining, not exists (select from node where id <> :id and lease_until >= now()) as alone
            """;

    record Renewal(boolean draining, boolean alone) {}

    /** An unbroken run of renewals, in {@link System#nanoTime}, which goes on while the process is frozen. */
    private record Streak(long since, long last) {}

    private final UUID id = Ids.next();
    private final String host = hostName();
    private final JdbcClient jdbc;
    private final long leaseNanos;
    private volatile Renewal latest = new Renewal(false, true);
    private volatile Streak streak;

    Lease(ReservedConnections connections, ClusterSettings settings) {
        this.jdbc = connections.jdbc();
        this.leaseNanos = settings.lease().toNanos();
        long lapsed = System.nanoTime() - leaseNanos;
        this.streak = new Streak(lapsed, lapsed);
    }

    UUID id() {
        return id;
    }

    Renewal latest() {
        return latest;
    }

    synchronized void renew(boolean stopping, boolean listening) {
        long began = System.nanoTime();
        latest = jdbc.sql(RENEW).param("id", id).param("host", host).param("millis", leaseNanos / 1_000_000)
                .param("stopping", stopping).param("listening", listening)
                .query((row, _) -> new Renewal(row.getBoolean("draining"), row.getBoolean("alone"))).single();
        streak = new Streak(isFresh() ? streak.since() : System.nanoTime(), began);
    }

    void release() {
        jdbc.sql("delete from node where id = ?").param(id).update();
    }

    /** Renewed so lately that no other node can take this one for dead. */
    boolean isFresh() {
        return System.nanoTime() - streak.last() < leaseNanos / 2;
    }

    boolean isSteady() {
        Streak seen = streak;
        return isFresh() && seen.last() - seen.since() >= leaseNanos;
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException _) {
            return "unknown";
        }
    }
}
