package dev.holdpoint.call;

import dev.holdpoint.store.Columns;
import dev.holdpoint.store.KeyedStatement;
import dev.holdpoint.store.Rows;
import dev.holdpoint.store.Searches;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Gatherers;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Finds calls that have not ended, through indexes that hold no ended ones. */
@Component
class OpenCalls {

    private static final int AT_ONCE = 128;

    record Ref(UUID tenantId, UUID id) {}

    private final JdbcTemplate template;
    private final JdbcClient jdbc;
    private final CallReader reader;

    OpenCalls(JdbcTemplate template, CallReader reader) {
        this.template = template;
        this.jdbc = Searches.on(template);
        this.reader = reader;
    }

    /** Conditions name the call as {@code c}. */
    List<Ref> matching(Where where) {
        return select("""
                select c.tenant_id, c.id from call c where c.node_id is not null and %1$s
                union
                select c.tenant_id, c.id from input_request r
                join call c on c.id = r.call_id and c.tenant_id = r.tenant_id and c.instance = r.instance
                where r.status = 'pending' and %1$s""".formatted(where.sql()),
                Collections.nCopies(2, where.values()).stream().flatMap(List::stream).toList());
    }

    /** Conditions name the request as {@code r}, and its call as {@code c}. */
    List<Ref> pausedWith(Where where) {
        return select("select c.tenant_id, c.id from input_request r join call c on c.id = r.call_id"
                + " where r.status = 'pending' and " + where.sql(), where.values());
    }

    List<Ref> due(Instant now, int limit) {
        return find("""
                select tenant_id, call_id from input_request
                where status = 'pending' and due_at <= (%%s) order by due_at limit %d""".formatted(limit),
                Columns.<Instant>none().time("now", time -> time).of(List.of(now)));
    }

    List<Ref> ofDeadNodes() {
        return find("""
                select tenant_id, id from call where node_id is not null
                and not exists (select from node where node.id = call.node_id and lease_until >= now())""");
    }

    boolean isDead(UUID node) {
        return jdbc.sql("select not exists (select from node where id = ? and lease_until >= now())").param(node)
                .query(Boolean.class).single();
    }

    List<Ref> ofNode(UUID node) {
        return find("select tenant_id, id from call where node_id = (%s)",
                Columns.<UUID>none().uuid("node", id -> id).of(List.of(node)));
    }

    /**
     * Reads each call and works on it, many at a time so that they share statements, and never on the caller's thread,
     * which may be in a transaction.
     */
    <T> List<T> map(List<Ref> calls, Function<Call, T> work) {
        return calls.stream()
                .gather(Gatherers.mapConcurrent(AT_ONCE, ref -> reader.byId(ref.tenantId(), ref.id()).map(work)))
                .flatMap(Optional::stream)
                .toList();
    }

    /** As {@link #map}, for background work, where one call's failure must not hold up the rest. */
    int tend(List<Ref> calls, Consumer<Call> work) {
        return calls.stream().gather(Gatherers.mapConcurrent(AT_ONCE, ref -> {
            try {
                reader.byId(ref.tenantId(), ref.id()).ifPresent(work);
                return 1;
            } catch (RuntimeException e) {
                Mishaps.log(ref.id(), e);
                return 0;
            }
        })).mapToInt(Integer::intValue).sum();
    }

    private List<Ref> select(String sql, List<Object> values) {
        return jdbc.sql(sql).params(values).query((row, _) -> ref(row)).list();
    }

    /** For the scans that run all the time. Only an index scan marks dead entries, so that the next can skip them. */
    private List<Ref> find(String sql, Rows<?>... keys) {
        var found = new ArrayList<Ref>();
        new KeyedStatement(template, sql.formatted(Arrays.stream(keys).map(Rows::select).toArray())).run(List.of(keys),
                row -> found.add(ref(row)));
        return found;
    }

    private static Ref ref(ResultSet row) throws SQLException {
        return new Ref(row.getObject(1, UUID.class), row.getObject(2, UUID.class));
    }
}
