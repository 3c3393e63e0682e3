package dev.holdpoint.call;

import static dev.holdpoint.call.Entry.CALL_ADDITIONS;
import static dev.holdpoint.call.Entry.CALL_KEY;
import static dev.holdpoint.call.Entry.CALL_ORIGIN;
import static dev.holdpoint.call.Entry.CALL_STATE;
import static dev.holdpoint.call.Entry.REQUEST_KEY;
import static dev.holdpoint.call.Entry.REQUEST_ORIGIN;
import static dev.holdpoint.call.Entry.REQUEST_STATE;
import static dev.holdpoint.call.Entry.TICKET;

import dev.holdpoint.call.Entry.RequestChange;
import dev.holdpoint.event.Event;
import dev.holdpoint.event.Events;
import dev.holdpoint.store.Batcher;
import dev.holdpoint.store.Columns;
import dev.holdpoint.store.KeyedStatement;
import dev.holdpoint.store.Rows;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Commits transitions: new state and events in one guarded statement, shared by all who commit at the moment. The
 * statement has only the parts that its transitions need, since PostgreSQL sets up each part for every run.
 *
 * <p>In the updates, the id is compared with {@code any} and the tenant with {@code is not distinct from}. That leaves
 * the planner nothing but a search of the primary key, however small the table was when it made the plan.
 *
 * <p>A new call looks for its idempotency key before it inserts, since the conflict alone would wait for an erasure of
 * that row. There it is the order that leaves the planner only the right index.
 */
@Component
class Ledger {

    /**
     * One write, which reads its rows from {@code %s}.
     *
     * @param guards whether it decides, by returning its ticket, that an entry has won
     */
    private record Part<R>(String name, boolean guards, Columns<R> columns, Function<List<Entry>, List<R>> rows,
            String sql) {

        Rows<R> rowsOf(List<Entry> entries) {
            return entries.size() == 1 ? columns.of(rows.apply(entries)) : columns.arraysOf(rows.apply(entries));
        }
    }

    private record Ticketed(UUID ticket, Event event) {}

    private static final String WON = "c.ticket = any (array(select ticket from won))";
    private static final Columns<Entry> NEW_CALL = CALL_KEY.and(CALL_ORIGIN).and(CALL_STATE).and(CALL_ADDITIONS);
    private static final Columns<Entry> NEW_REQUEST = REQUEST_KEY.and(REQUEST_ORIGIN).and(REQUEST_STATE);

    private static final List<Part<?>> PARTS = List.of(
            new Part<>("started", true, NEW_CALL, those(Entry::startsCall),
                    """
                            insert into call (%s) select * from (%%s) c
                            where c.idempotency_key is null or not exists (
                                select from call
                                where tenant_id = c.tenant_id and idempotency_key between c.idempotency_key and c.idempotency_key
                                order by idempotency_key offset 0)
                            on conflict (tenant_id, idempotency_key) where idempotency_key is not null do nothing
                            returning id as ticket"""
                            .formatted(NEW_CALL.names())),
            new Part<>("moved", true, TICKET.and(CALL_KEY).and(CALL_STATE).and(CALL_ADDITIONS),
                    those(entry -> !entry.startsCall()), """
                            update call set %s, report = coalesce(c.report, call.report),
                                params = case when c.outcome is null then coalesce(call.params, c.params) end
                            from (%%s) c
                            where call.id = any (array[c.id]) and call.tenant_id is not distinct from c.tenant_id
                                and call.version = c.version - 1
                            returning c.ticket""".formatted(CALL_STATE.each("%1$s = c.%1$s"))),
            new Part<>("opened", false, TICKET.and(NEW_REQUEST),
                    those(entry -> entry.requestChange() == RequestChange.OPENED),
                    "insert into input_request (%1$s) select %1$s from (%%s) c where %2$s"
                            .formatted(NEW_REQUEST.names(), WON)),
            new Part<>("altered", false, TICKET.and(REQUEST_KEY).and(REQUEST_STATE),
                    those(entry -> entry.requestChange() == RequestChange.ALTERED),
                    "update input_request r set %s from (%%s) c where r.id = any (array[c.id]) and %s"
                            .formatted(REQUEST_STATE.each("%1$s = c.%1$s"), WON)),
            new Part<>("audited", false, Events.COLUMNS.from(Ticketed::event).uuid("ticket", Ticketed::ticket),
                    Ledger::events, Events.INSERT + " where " + WON));

    private final Batcher<Entry, Boolean> batcher = new Batcher<>(this::write, Entry::bytes);
    private final Map<List<Rows.Shape>, KeyedStatement> statements = new ConcurrentHashMap<>();
    private final JdbcTemplate jdbc;
    private final CallSeals seals;

    Ledger(JdbcTemplate jdbc, CallSeals seals) {
        this.jdbc = jdbc;
        this.seals = seals;
    }

    /** False if the call has moved on since it was read or, for a new call, if its idempotency key is taken. */
    boolean commit(Transition transition) {
        return batcher.run(Entry.of(transition, seals));
    }

    private List<Boolean> write(List<Entry> entries) {
        List<Rows<?>> rows = PARTS.stream().<Rows<?>>map(part -> part.rowsOf(entries)).toList();
        var won = new HashSet<UUID>();
        statements.computeIfAbsent(rows.stream().map(Rows::shape).toList(), _ -> statement(rows)).run(
                rows.stream().filter(some -> some.shape() != Rows.Shape.NONE).toList(),
                row -> won.add(row.getObject(1, UUID.class)));
        return entries.stream().map(entry -> won.contains(entry.ticket())).toList();
    }

    private KeyedStatement statement(List<Rows<?>> rows) {
        var writes = new StringJoiner(",\n");
        var winners = new StringJoiner(" union all ");
        for (int i = 0; i < PARTS.size(); i++) {
            Part<?> part = PARTS.get(i);
            if (rows.get(i).shape() != Rows.Shape.NONE) {
                writes.add(part.name() + " as (" + part.sql().formatted(rows.get(i).select()) + ")");
                if (part.guards()) {
                    winners.add("select ticket from " + part.name());
                }
            }
        }
        // With "recursive", a part may name one that comes after it.
        return new KeyedStatement(jdbc,
                "with recursive " + writes + ",\nwon as not materialized (" + winners + ") select ticket from won");
    }

    private static Function<List<Entry>, List<Entry>> those(Predicate<Entry> wanted) {
        return entries -> entries.stream().filter(wanted).toList();
    }

    private static List<Ticketed> events(List<Entry> entries) {
        var events = new ArrayList<Ticketed>();
        entries.forEach(entry -> entry.events().forEach(event -> events.add(new Ticketed(entry.ticket(), event))));
        return events;
    }
}
