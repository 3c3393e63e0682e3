package dev.holdpoint.responses;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdpoint.store.Columns;
import dev.holdpoint.store.Ids;
import dev.holdpoint.store.KeyedQuery;
import dev.holdpoint.store.Retention;
import dev.holdpoint.tenancy.SubjectErased;
import dev.holdpoint.vault.Vault;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Tells a response that is under way, on any node, that its subject has been erased meanwhile. */
@Component
class Erasures implements Retention {

    private static final String PURPOSE = "erased subject";
    /** Under the default limits a response ends within seven hours. */
    private static final Duration KEPT = Duration.ofDays(7);

    /**
     * How a subject stood when a response began.
     *
     * @param subjectHash null if the response has no subject
     * @param known the subject's latest erasure by then
     */
    record Mark(UUID tenantId, @Nullable Long subjectHash, @Nullable UUID known) {

        static final Columns<Mark> COLUMNS = Columns.<Mark>none().uuid("tenant_id", Mark::tenantId)
                .bigint("subject_hash", Mark::subjectHash).uuid("known", Mark::known);
    }

    private final KeyedQuery<Mark, UUID> latest;
    private final KeyedQuery<Mark, Boolean> since;
    private final JdbcTemplate jdbc;
    private final Vault vault;
    private final Clock clock;

    Erasures(JdbcTemplate jdbc, Vault vault, Clock clock) {
        this.jdbc = jdbc;
        this.vault = vault;
        this.clock = clock;
        latest = new KeyedQuery<>(jdbc, Mark.COLUMNS,
                "select id from subject_erasure where tenant_id = k.tenant_id and subject_hash = k.subject_hash",
                (row, _) -> row.getObject(1, UUID.class));
        since = new KeyedQuery<>(jdbc, Mark.COLUMNS, "select erased_since(k.tenant_id, k.subject_hash, k.known)",
                (row, _) -> row.getBoolean(1));
    }

    /** Take it before reading anything of the subject's. */
    Mark mark(Party party) {
        UUID tenantId = party.tenantId();
        String subject = party.subject();
        if (subject == null) {
            return new Mark(tenantId, null, null);
        }
        long hash = hash(tenantId, subject);
        return new Mark(tenantId, hash, latest.find(new Mark(tenantId, hash, null)).orElse(null));
    }

    boolean happenedSince(Mark mark) {
        return mark.subjectHash() != null && since.list(mark).getFirst();
    }

    /** In the erasing transaction, before it deletes: waits for the responses that are being stored, and bars the rest. */
    void record(SubjectErased erased) {
        jdbc.update("""
                insert into subject_erasure (tenant_id, subject_hash, id, erased_at)
                select ?, hash, ?, ? from (values (?::bigint)) subject (hash), pg_advisory_xact_lock(hash)
                on conflict (tenant_id, subject_hash) do update set id = excluded.id, erased_at = excluded.erased_at""",
                erased.tenantId(), Ids.next(), clock.instant().atOffset(ZoneOffset.UTC),
                hash(erased.tenantId(), erased.subject()));
    }

    @Override
    public int purge(Instant now, int batch) {
        return jdbc.update("""
                delete from subject_erasure where ctid in (
                    select ctid from subject_erasure where erased_at <= ? limit ? for update skip locked)""",
                now.minus(KEPT).atOffset(ZoneOffset.UTC), batch);
    }

    /** The end of the fingerprint, since its start may name the key. */
    private long hash(UUID tenantId, String subject) {
        byte[] fingerprint = vault.fingerprint(tenantId, PURPOSE, subject.getBytes(UTF_8));
        return ByteBuffer.wrap(fingerprint).getLong(fingerprint.length - Long.BYTES);
    }
}
