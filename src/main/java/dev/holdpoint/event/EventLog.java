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
import java.util.stream.Stream;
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

    /** A stride reads an index in order, and a shortcut may fetch as many rows from all over the table. */
    private static final int STRIDES_FOR_A_SHORTCUT = 5;

    /** A row, and the cursor of one who has read it. */
    record Entry<T>(T value, Position position, Cursor cursor) {}

    /** @param full whether a limit was reached, so that more may be there to read at once */
    record Page<T>(List<Entry<T>> entries, Cursor next, boolean full) {

        Page<T> followedBy(Page<T> later) {
            return new Page<>(Stream.concat(entries.stream(), later.entries.stream()).toList(), later.next, later.full);
        }
    }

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

    /**
     * A page that is full may have few entries or none, if its statements have passed over as many rows as they may. Only
     * a reader that would need many strides to fill its page tries a shortcut, which costs the others more than it saves.
     */
    <T> Page<T> read(Selection selection, Cursor from, int limit, String columns, RowMapper<T> mapper) {
        var filter = Filter.of(selection);
        Page<T> near = read(Search.plain(selection, filter.sql(), limit), filter, from, limit, columns, mapper)
                .orElseThrow();
        int left = limit - near.entries().size();
        if (!near.full() || left <= STRIDES_FOR_A_SHORTCUT * near.entries().size()) {
            return near;
        }
        return Search.shortcut(selection, filter.sql(), left)
                .flatMap(shortcut -> read(shortcut, filter, near.next(), left, columns, mapper))
                .map(near::followedBy).orElse(near);
    }

    /** Empty if the search could miss an event. */
    private <T> Optional<Page<T>> read(Search search, Filter filter, Cursor from, int limit, String columns,
            RowMapper<T> mapper) {
        var parameters = new HashMap<>(filter.parameters());
        parameters.put("tx", from.head().tx());
        parameters.put("id", from.head().id());
        parameters.put("gapTxs", from.gapTxs());
        parameters.put("gapIds", from.gaps().stream().map(Position::id).toArray(UUID[]::new));
        // One statement, so that the rows, the frontier and the proof that nothing is missed come from the same snapshot.
        String sql = """
                with frontier as materialized (
                    select * from event_frontier left join (%5$s) horizon (horizon_tx, horizon_id) on true where %6$s),
                unread as (
                    select late.* from unnest(:gapTxs::bigint[], :gapIds::uuid[]) gap (gap_tx, gap_id),
                        lateral (select tx, id, %1$s from event where tx = gap_tx and id > gap_id %2$s
                                 order by id limit %3$d) late
                    union all
                    (select tx, id, %1$s from %4$s limit %3$d)
                )
                select * from frontier left join unread on true order by tx, id limit %3$d
                """.formatted(columns, filter.sql(), limit, search.rows(), search.horizon(), search.complete());
        return jdbc.sql(sql).params(parameters).query(rows -> {
            return rows.next() ? Optional.of(page(rows, from, limit, mapper)) : Optional.empty();
        });
    }

    private static <T> Page<T> page(ResultSet rows, Cursor from, int limit, RowMapper<T> mapper) throws SQLException {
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
    }

    /** No transaction that is open now, the caller's included, can add a row before this. */
    Position settled() {
        return Position.before(jdbc.sql("""
                select shift + pg_snapshot_xmin(pg_current_snapshot())::text::bigint
                from event_clock where server_started = pg_postmaster_start_time()""").query(Long.class).optional()
                .orElse(0L));
    }

    /** Finds the first of them as a reader does, which for one with few calls is all. */
    void erase(Selection selection) {
        Page<Position> first = read(selection, Cursor.START, Search.STRIDE, "type", (row, _) -> position(row));
        List<Position> doomed = first.entries().stream().map(Entry::value).toList();
        jdbc.sql("""
                delete from event where ctid = any (array(
                    select (select ctid from event where tx = doomed.tx and id = doomed.id)
                    from unnest(?::bigint[], ?::uuid[]) doomed (tx, id)))""")
                .param(doomed.stream().mapToLong(Position::tx).toArray())
                .param(doomed.stream().map(Position::id).toArray(UUID[]::new)).update();
        if (first.full()) {
            erase(selection, first.next().head());
        }
    }

    /** Vouches that this transaction erases the events of each call that it deletes from now on. */
    void leaveNoOrphans() {
        jdbc.sql("set local holdpoint.erases_events = 'on'").update();
    }

    /** Erases in steps, which bounds the memory that it takes. */
    void erase(Selection selection, Position after) {
        var filter = Filter.of(selection);
        String sql = """
                with doomed as (select ctid, tx, id from %s limit 20000),
                erased as (delete from event where ctid = any (array(select ctid from doomed)))
                select tx, id from doomed order by tx desc, id desc limit 1
                """.formatted(Search.afterHead(selection, filter.sql()));
        for (var last = Optional.of(after); last.isPresent();) {
            last = jdbc.sql(sql).params(filter.parameters()).param("tx", last.get().tx()).param("id", last.get().id())
                    .query((row, _) -> position(row)).optional();
        }
    }

    static Position position(ResultSet row) throws SQLException {
        return new Position(row.getLong("tx"), row.getObject("id", UUID.class));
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
