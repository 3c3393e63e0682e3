package dev.holdpoint.event;

import dev.holdpoint.store.Retention;
import java.time.Instant;
import java.time.ZoneOffset;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Erases the oldest events, and then their dead letters. The primary key is in order of age, so no index is needed. */
@Component
class EventRetention implements Retention {

    private final JdbcClient jdbc;
    private final EventSettings settings;

    EventRetention(JdbcClient jdbc, EventSettings settings) {
        this.jdbc = jdbc;
        this.settings = settings;
    }

    @Override
    public int purge(Instant now, int batch) {
        int events = jdbc.sql("""
                delete from event where ctid = any (array(
                    select ctid from (select ctid, at from event order by tx, id limit ?) oldest where at < ?))
                """).params(batch, now.minus(settings.retention()).atOffset(ZoneOffset.UTC)).update();
        return events + jdbc.sql("""
                delete from webhook_delivery where ctid = any (array(
                    select ctid from webhook_delivery
                    where event_tx < (select coalesce(min(tx), 9223372036854775807) from event)
                    order by event_tx limit ?))
                """).param(batch - events).update();
    }
}
