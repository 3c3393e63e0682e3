package dev.holdpoint.facade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdpoint.cluster.Hints;
import dev.holdpoint.cluster.Node;
import dev.holdpoint.event.Registration;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.store.Ids;
import dev.holdpoint.store.Retention;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Caller;
import dev.holdpoint.tenancy.SubjectErased;
import dev.holdpoint.vault.Vault;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Sealed notes that one node leaves for whichever node a client reaches next. No plain call needs one. */
@Component
class Notes implements Retention {

    private static final String PURPOSE = "door-note";
    private static final String OF_TOPIC = " where tenant_id = ? and instance = ? and topic = ?";

    private final Roster<Runnable> listeners = new Roster<>();
    private final JdbcClient jdbc;
    private final Vault vault;
    private final Clock clock;
    private final Node node;
    private final Hints.Topic hint;

    Notes(JdbcClient jdbc, Vault vault, Clock clock, Node node, Hints hints) {
        this.jdbc = jdbc;
        this.vault = vault;
        this.clock = clock;
        this.node = node;
        hint = hints.topic("door-note", topic -> wake(UUID.fromString(topic)));
    }

    /** A topic that only this caller, acting for this subject, arrives at. */
    static UUID topic(Access access, @Nullable Object... about) {
        Caller caller = access.caller();
        return UUID.nameUUIDFromBytes(Json.bytes(Arrays.<@Nullable Object>asList(caller.keyId(), caller.actor(),
                caller.subject(), Arrays.asList(about))));
    }

    /** Replaces the topic's note of that name. */
    void put(Access access, UUID topic, String name, Object note, Duration kept) {
        jdbc.sql("""
                insert into door_note (tenant_id, instance, topic, name, subject, id, expires_at, note)
                values (?, ?, ?, ?, ?, ?, ?, ?)
                on conflict (tenant_id, instance, topic, name)
                do update set id = excluded.id, expires_at = excluded.expires_at, note = excluded.note""")
                .params(access.tenantId(), access.instance(), topic, hashed(access, name))
                .param(access.caller().subject())
                .params(Ids.next(), clock.instant().plus(kept).atOffset(ZoneOffset.UTC),
                        vault.seal(access.tenantId(), PURPOSE, topic, Json.bytes(note)))
                .update();
        announce(topic);
    }

    void remove(Access access, UUID topic, String name) {
        jdbc.sql("delete from door_note" + OF_TOPIC + " and name = ?")
                .params(access.tenantId(), access.instance(), topic, hashed(access, name)).update();
        announce(topic);
    }

    /** Oldest first. */
    <T> List<T> read(Access access, UUID topic, Class<T> type) {
        return open("select * from door_note" + OF_TOPIC, access, topic, type);
    }

    /** As {@link #read}, and no other request gets them. */
    <T> List<T> take(Access access, UUID topic, Class<T> type) {
        return open("delete from door_note" + OF_TOPIC + " returning *", access, topic, type);
    }

    /** The listener runs on a thread of its own when the topic may have changed. */
    Registration listen(UUID topic, Runnable listener) {
        return listeners.add(topic, listener);
    }

    /** Behind a connection pooler that drops NOTIFY, listeners have to look for themselves. */
    @Scheduled(fixedDelay = 5000)
    void wakeIfDeaf() {
        if (!node.isAlone() && !node.hearsHints()) {
            listeners.topics().forEach(this::wake);
        }
    }

    @Override
    public int purge(Instant now, int batch) {
        return jdbc.sql("""
                delete from door_note where ctid in (
                    select ctid from door_note where expires_at <= ?
                    order by expires_at limit ? for update skip locked)""")
                .params(now.atOffset(ZoneOffset.UTC), batch).update();
    }

    @EventListener
    void erase(SubjectErased erased) {
        jdbc.sql("delete from door_note where tenant_id = ? and subject = ?")
                .params(erased.tenantId(), erased.subject()).update();
    }

    private <T> List<T> open(String rows, Access access, UUID topic, Class<T> type) {
        return jdbc.sql("with notes as (" + rows + ") select note from notes where expires_at > ? order by id")
                .params(access.tenantId(), access.instance(), topic, clock.instant().atOffset(ZoneOffset.UTC))
                .query((row, _) -> row.getBytes(1)).list().stream()
                .map(sealed -> Json.MAPPER.readValue(vault.open(access.tenantId(), PURPOSE, topic, sealed), type))
                .toList();
    }

    /** A name may be content, such as a resource's URI. */
    private byte[] hashed(Access access, String name) {
        return vault.fingerprint(access.tenantId(), PURPOSE, name.getBytes(UTF_8));
    }

    private void announce(UUID topic) {
        wake(topic);
        hint.send(topic.toString());
    }

    private void wake(UUID topic) {
        listeners.at(topic).forEach(Aside::run);
    }
}
