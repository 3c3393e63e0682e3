package dev.holdpoint.event;

import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import tools.jackson.databind.json.JsonMapper;

/** Writes the audit trail. */
@Component
public class Events {

    private static final String INSERT = """
            insert into event (id, tenant_id, instance, type, at, actor, call_id, request_id, endpoint, tool, subject,
                               conversation, reference, trace_id, detail)
            values (?, ?, ?, ?, ?, ?, ?::uuid, ?::uuid, ?, ?, ?, ?, ?, ?, ?::json)
            """;

    private final List<Consumer<Event>> listeners = new CopyOnWriteArrayList<>();
    private final JdbcClient jdbc;
    private final JsonMapper json;
    private final WakeUps wakeUps;

    Events(JdbcClient jdbc, JsonMapper json, WakeUps wakeUps) {
        this.jdbc = jdbc;
        this.json = json;
        this.wakeUps = wakeUps;
    }

    /** Inserts the event in the current transaction, if there is one, and wakes watchers after the commit. */
    public void record(Event event) {
        jdbc.sql(INSERT).param(event.id()).param(event.tenantId()).param(event.instance()).param(event.type())
                .param(event.at().atOffset(ZoneOffset.UTC)).param(event.actor()).param(event.callId())
                .param(event.requestId()).param(event.endpoint()).param(event.tool()).param(event.subject())
                .param(event.conversation()).param(event.reference()).param(event.traceId())
                .param(json.writeValueAsString(event.detail())).update();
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
