package dev.holdpoint.event;

import dev.holdpoint.store.Columns;
import dev.holdpoint.store.Rows;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import tools.jackson.databind.json.JsonMapper;

/** Writes the audit trail. */
@Component
public class Events {

    private static final Columns<Event> PLAIN = Columns.<Event>none()
            .uuid("id", Event::id)
            .uuid("tenant_id", Event::tenantId)
            .text("instance", Event::instance)
            .text("type", Event::type)
            .time("at", Event::at)
            .text("actor", Event::actor)
            .uuid("call_id", Event::callId)
            .uuid("request_id", Event::requestId)
            .text("endpoint", Event::endpoint)
            .text("tool", Event::tool)
            .text("subject", Event::subject)
            .text("conversation", Event::conversation)
            .text("reference", Event::reference)
            .text("trace_id", Event::traceId);

    public static final Columns<Event> COLUMNS = PLAIN.text("detail",
            event -> JsonMapper.shared().writeValueAsString(event.detail()));

    /** Inserts the rows that the query {@code %s} yields, which it names {@code c}. */
    public static final String INSERT = "insert into event (tx, %1$s, detail) select (select event_tx()), %1$s, detail::json from (%%s) c"
            .formatted(PLAIN.names());

    private final List<Consumer<Event>> listeners = new CopyOnWriteArrayList<>();
    private final JdbcTemplate jdbc;
    private final WakeUps wakeUps;

    Events(JdbcTemplate jdbc, WakeUps wakeUps) {
        this.jdbc = jdbc;
        this.wakeUps = wakeUps;
    }

    /** Inserts the event in the current transaction, if there is one, and wakes watchers after the commit. */
    public void record(Event event) {
        Rows<Event> row = COLUMNS.of(List.of(event));
        jdbc.update(INSERT.formatted(row.select()), row);
        if (TransactionSynchronizationManager.isActualTransactionActive()) {
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCommit() {
                    committed(List.of(event));
                }
            });
        } else {
            committed(List.of(event));
        }
    }

    /** For those who inserted the rows themselves: wakes watchers here and on other nodes. It never blocks. */
    public void committed(List<Event> events) {
        for (Event event : events) {
            wakeUps.announce(event);
            listeners.forEach(listener -> listener.accept(event));
        }
    }

    /** The listener gets each event that this node writes, on the committing thread. It must not block or throw. */
    public void onCommitted(Consumer<Event> listener) {
        listeners.add(listener);
    }
}
