package dev.holdpoint.event;

import dev.holdpoint.store.Retention;
import java.time.Instant;
import java.time.ZoneOffset;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Erases the oldest events, and then their dead letters. The primary key is in order of age, so no index is needed. */
@Component
class EventRetention implements Retention {

    private record Erased(int count, long lastTx) {}

    private final JdbcClient jdbc;
    private final EventSettings settings;

    /** Where a backlog goes on. From the index's start, each batch would walk all that was erased since the last vacuum. */
    private volatile long fromTx = Long.MIN_VALUE;

    EventRetention(JdbcClient jdbc, EventSettings settings) {
        this.jdbc = jdbc;
        this.settings = settings;
    }

    @Override
    public int purge(Instant now, int batch) {
        Erased events = jdbc.sql("""
                with erased as (
                    delete from event where ctid = any (array(
                        select ctid from (select ctid, at from event where tx >= ? order by tx, id limit ?) oldest
                        where at < ?))
                    returning tx)
                select count(*), max(tx) from erased
                """).params(fromTx, batch, now.minus(settings.retention()).atOffset(ZoneOffset.UTC))
                .query((row, _) -> new Erased(row.getInt(1), row.getLong(2))).single();
        int erased = events.count() + jdbc.sql("""
                delete from webhook_delivery where ctid = any (array(
                    select ctid from webhook_delivery
                    where event_tx < (select coalesce(min(tx), 9223372036854775807) from event)
                    order by event_tx limit ?))
                """).param(batch - events.count()).update();
        if (erased < batch) {
            fromTx = Long.MIN_VALUE;
        } else if (events.count() > 0) {
            fromTx = events.lastTx();
        }
        return erased;
    }
}
