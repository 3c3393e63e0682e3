package dev.holdpoint.event;

import dev.holdpoint.event.Cursor.Frontier;
import dev.holdpoint.event.Cursor.Position;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** Reads the event table from a {@link Cursor}. */
@Component
class EventLog {

    private static final String EVENT_COLUMNS = """
            tenant_id, instance, type, at, actor, call_id, request_id, endpoint, tool, subject, conversation, reference,
            trace_id, detail""";
    private static final TypeReference<Map<String, Object>> DETAIL = new TypeReference<>() {
    };

    /** A statement passes over so many rows at most, so that even on a cold disk it ends within its timeout. */
    private static final int STRIDE = 10_000;

    private static final String AHEAD = """
            event where (tenant_id, tx, id) > (:tenant_id, :tx, :id) and tenant_id <= :tenant_id
            order by tenant_id, tx, id""";

    /** The stride's last row, if the tenant has that many events left. */
    private static final String HORIZON = "select tx, id from %s offset %d limit 1".formatted(AHEAD, STRIDE - 1);

    /**
     * A limit ends the stride, since before PostgreSQL 18 an upper bound on several columns does not end a scan. The
     * wanted rows are fetched afterwards, so that sifting by instance and subject needs only the index.
     */
    private static final String SIFTED = """
            (select tx, id from (select * from %s limit %d) event where true %%s order by tenant_id, tx, id limit %%d)
                wanted (wanted_tx, wanted_id),
            lateral (select * from event where tx = wanted_tx and id = wanted_id offset 0) event"""
            .formatted(AHEAD, STRIDE);

    /** A row, and the cursor of one who has read it. */
    record Entry<T>(T value, Position position, Cursor cursor) {}

    /** @param full whether a limit was reached, so that more may be there to read at once */
    record Page<T>(List<Entry<T>> entries, Cursor next, boolean full) {}

    private final JdbcClient jdbc;
    private final JsonMapper json;

    EventLog(JdbcClient jdbc, JsonMapper json) {
        this.jdbc = jdbc;
        this.json = json;
    }

    /** The cursor of one who wants only what is yet to come. */
    Cursor end() {
        return Cursor.START.through(jdbc.sql("select * from event_frontier").query((row, _) -> frontier(row)).single());
    }

    Page<Event> read(Selection selection, Cursor from, int limit) {
        return read(selection, from, limit, EVENT_COLUMNS, (row, _) -> event(row));
    }

    /** A page that is full may have few entries or none, if its statement has passed over as many rows as one may. */
    <T> Page<T> read(Selection selection, Cursor from, int limit, String columns, RowMapper<T> mapper) {
        var parameters = new HashMap<String, Object>();
        parameters.put("tx", from.head().tx());
        parameters.put("id", from.head().id());
        parameters.put("gapTxs", from.gapTxs());
        parameters.put("gapIds", from.gaps().stream().map(Position::id).toArray(UUID[]::new));
        String conditions = conditions(selection, parameters);
        boolean sifts = selection.siftsItsTenant();
        // One statement, so that the rows and the frontier come from the same snapshot.
        String sql = """
                with frontier as materialized (
                    select * from event_frontier left join (%5$s) horizon (horizon_tx, horizon_id) on true),
                unread as (
                    select late.* from unnest(:gapTxs::bigint[], :gapIds::uuid[]) gap (gap_tx, gap_id),
                        lateral (select tx, id, %1$s from event where tx = gap_tx and id > gap_id %2$s
                                 order by id limit %3$d) late
                    union all
                    (select tx, id, %1$s from %4$s limit %3$d)
                )
                select * from frontier left join unread on true order by tx, id limit %3$d
                """.formatted(columns, conditions, limit,
                sifts ? SIFTED.formatted(conditions, limit) : afterHead(selection).formatted(conditions),
                sifts ? HORIZON : "select null::bigint, null::uuid");
        return jdbc.sql(sql).params(parameters).query(rows -> {
            rows.next();
            Frontier frontier = frontier(rows);
            Position horizon = rows.getObject("horizon_id") instanceof UUID id
                    ? new Position(rows.getLong("horizon_tx"), id)
                    : null;
            var entries = new ArrayList<Entry<T>>();
            for (boolean more = rows.getObject("id") != null; more; more = rows.next()) {
                Position position = position(rows);
                T value = mapper.mapRow(rows, entries.size());
                entries.add(new Entry<>(value, position, from.through(position, frontier)));
            }
            if (entries.size() == limit) {
                return new Page<>(entries, entries.getLast().cursor(), true);
            }
            return horizon == null
                    ? new Page<>(entries, from.through(frontier), false)
                    : new Page<>(entries, from.through(horizon, frontier), true);
        });
    }

    /** Each is phrased so that only the right index fits: statistics cannot know which tenant is the quiet one. */
    private static String afterHead(Selection selection) {
        if (selection.callId() != null) {
            return "(select * from event where call_id = :call_id offset 0) event"
                    + " where (tx, id) > (:tx, :id) %s order by tx, id";
        }
        if (selection.tenantId() != null) {
            return "event where (tenant_id, tx, id) > (:tenant_id, :tx, :id) %s order by tenant_id, tx, id";
        }
        return "event where (tx, id) > (:tx, :id) %s order by tx, id";
    }

    /** No transaction that is open now, the caller's included, can add a row before this. */
    Position settled() {
        return Position.before(jdbc.sql("""
                select shift + pg_snapshot_xmin(pg_current_snapshot())::text::bigint
                from event_clock where server_started = pg_postmaster_start_time()""").query(Long.class).optional()
                .orElse(0L));
    }

    /** Erases in steps, which bounds the memory that it takes. */
    void erase(Selection selection, Position after) {
        var parameters = new HashMap<String, Object>();
        String sql = """
                with doomed as (select ctid, tx, id from %s limit 20000),
                erased as (delete from event where ctid = any (array(select ctid from doomed)))
                select tx, id from doomed order by tx desc, id desc limit 1
                """.formatted(afterHead(selection).formatted(conditions(selection, parameters)));
        for (var last = Optional.of(after); last.isPresent();) {
            last = jdbc.sql(sql).params(parameters).param("tx", last.get().tx()).param("id", last.get().id())
                    .query((row, _) -> position(row)).optional();
        }
    }

    static Position position(ResultSet row) throws SQLException {
        return new Position(row.getLong("tx"), row.getObject("id", UUID.class));
    }

    private static String conditions(Selection selection, Map<String, Object> parameters) {
        String conditions = equal("tenant_id", selection.tenantId(), parameters)
                + equal("instance", selection.instance(), parameters)
                + equal("subject", selection.subject(), parameters)
                + equal("conversation", selection.conversation(), parameters)
                + equal("call_id", selection.callId(), parameters);
        if (selection.types().isEmpty()) {
            return conditions;
        }
        parameters.put("types", selection.types().toArray(String[]::new));
        return conditions + " and array[type, split_part(type, '.', 1) || '.*'] && :types::text[]";
    }

    private static String equal(String column, @Nullable Object value, Map<String, Object> parameters) {
        if (value == null) {
            return "";
        }
        parameters.put(column, value);
        // With "=" the planner would drop tenant_id from the order, and could then walk the primary key.
        return (column.equals("tenant_id") ? " and %1$s between :%1$s and :%1$s" : " and %1$s = :%1$s")
                .formatted(column);
    }

    private static Frontier frontier(ResultSet row) throws SQLException {
        return new Frontier(row.getLong("last_tx"), List.of((Long[]) row.getArray("open_txs").getArray()));
    }

    /** Maps a row that has the columns of the event table. */
    Event event(ResultSet row) throws SQLException {
        String detail = row.getString("detail");
        return new Event(row.getObject("id", UUID.class), row.getObject("tenant_id", UUID.class),
                row.getString("instance"), row.getString("type"), row.getTimestamp("at").toInstant(),
                row.getString("actor"), row.getObject("call_id", UUID.class), row.getObject("request_id", UUID.class),
                row.getString("endpoint"), row.getString("tool"), row.getString("subject"),
                row.getString("conversation"), row.getString("reference"), row.getString("trace_id"),
                detail == null ? Map.of() : json.readValue(detail, DETAIL));
    }
}
