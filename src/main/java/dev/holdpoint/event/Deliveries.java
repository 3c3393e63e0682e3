package dev.holdpoint.event;

import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.store.Columns;
import dev.holdpoint.store.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Clock;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The deliveries that did not succeed at once. A row only points at its event, so erasing the event erases both. */
@Component
class Deliveries {

    private static final int REDRIVE_STEP = 1000;
    private static final String WITH_EVENTS = """
            select * from webhook_delivery join event on (tx, id) = (event_tx, event_id) where webhook_id = :webhook
            """;

    record Backlog(long retrying, long dead) {}

    private final JdbcClient jdbc;
    private final JdbcTemplate template;
    private final EventLog log;
    private final Clock clock;

    Deliveries(JdbcClient jdbc, JdbcTemplate template, EventLog log, Clock clock) {
        this.jdbc = jdbc;
        this.template = template;
        this.log = log;
        this.clock = clock;
    }

    /** Also drops the due rows whose event has been erased. */
    List<Delivery> due(UUID webhookId, int limit) {
        return jdbc
                .sql("""
                        with due as (
                            select * from (select * from webhook_delivery where webhook_id = :webhook and next_attempt_at <= :now
                                           order by next_attempt_at limit :limit) soonest
                            left join event on (tx, id) = (event_tx, event_id)),
                        orphans as (
                            delete from webhook_delivery
                            where webhook_id = :webhook and event_id in (select event_id from due where id is null))
                        select * from due where id is not null order by tx, id
                        """)
                .param("webhook", webhookId).param("now", now()).param("limit", limit)
                .query((row, _) -> delivery(row)).list();
    }

    /** A null {@code dead} lists both kinds. */
    Page<Delivery> list(UUID webhookId, @Nullable Boolean dead, Paging paging) {
        return Page.of(jdbc.sql(WITH_EVENTS + """
                and (:dead::boolean is null or :dead = (next_attempt_at is null)) and event_id > :after
                order by event_id limit :limit
                """).param("webhook", webhookId).param("dead", dead).param("after", paging.afterOrFirst())
                .param("limit", paging.limit() + 1).query((row, _) -> delivery(row)).list(), paging,
                delivery -> delivery.event().id());
    }

    Backlog backlog(UUID webhookId) {
        return jdbc.sql("select count(next_attempt_at), count(*) from webhook_delivery where webhook_id = ?")
                .param(webhookId).query((row, _) -> new Backlog(row.getLong(1), row.getLong(2) - row.getLong(1)))
                .single();
    }

    void save(UUID webhookId, List<Delivery> deliveries) {
        if (!deliveries.isEmpty()) {
            Rows<Delivery> rows = Columns.<Delivery>none().uuid("webhook_id", _ -> webhookId)
                    .uuid("event_id", delivery -> delivery.event().id()).bigint("event_tx", Delivery::eventTx)
                    .integer("attempts", Delivery::attempts).text("last_error", Delivery::lastError)
                    .time("next_attempt_at", Delivery::nextAttemptAt).arraysOf(deliveries);
            template.update("""
                    insert into webhook_delivery (webhook_id, event_id, event_tx, attempts, last_error, next_attempt_at)
                    %s on conflict (webhook_id, event_id) do update
                    set attempts = excluded.attempts, last_error = excluded.last_error,
                        next_attempt_at = excluded.next_attempt_at""".formatted(rows.select()), rows);
        }
    }

    int forget(UUID webhookId, List<UUID> eventIds) {
        return eventIds.isEmpty()
                ? 0
                : jdbc.sql("delete from webhook_delivery where webhook_id = ? and event_id = any (?)").param(webhookId)
                        .param(eventIds.toArray(UUID[]::new)).update();
    }

    /** Starts the schedule again, now, for these deliveries or for all, and enables the webhook if it was not. */
    int redrive(UUID webhookId, @Nullable List<UUID> eventIds) {
        jdbc.sql("update webhook set disabled = false where id = ? and disabled").param(webhookId).update();
        if (eventIds != null) {
            return restart(webhookId, eventIds);
        }
        // In steps, each with its own commit, since all of them may take longer than one statement is given.
        List<UUID> step = idsAfter(webhookId, new UUID(0, 0));
        int redriven = restart(webhookId, step);
        while (step.size() == REDRIVE_STEP) {
            step = idsAfter(webhookId, step.getLast());
            redriven += restart(webhookId, step);
        }
        return redriven;
    }

    private List<UUID> idsAfter(UUID webhookId, UUID after) {
        return jdbc.sql("""
                select event_id from webhook_delivery where webhook_id = ? and event_id > ? order by event_id limit ?
                """).params(webhookId, after, REDRIVE_STEP).query((row, _) -> row.getObject(1, UUID.class)).list();
    }

    private int restart(UUID webhookId, List<UUID> eventIds) {
        return jdbc.sql("""
                update webhook_delivery set attempts = 0, next_attempt_at = ?
                where webhook_id = ? and event_id = any (?)""").params(now(), webhookId)
                .param(eventIds.toArray(UUID[]::new)).update();
    }

    private OffsetDateTime now() {
        return clock.instant().atOffset(ZoneOffset.UTC);
    }

    private Delivery delivery(ResultSet row) throws SQLException {
        Timestamp next = row.getTimestamp("next_attempt_at");
        return new Delivery(log.event(row), row.getLong("event_tx"), row.getInt("attempts"),
                row.getString("last_error"),
                next == null ? null : next.toInstant());
    }
}
