package dev.holdpoint.responses;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.store.Batcher;
import dev.holdpoint.store.Columns;
import dev.holdpoint.store.KeyedQuery;
import dev.holdpoint.vault.Vault;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Stored responses. Each is sealed, and is within the reach of its own instance and subject only. */
@Component
class Histories {

    private static final String ITEMS = "response items";
    private static final String ENVELOPE = "response envelope";
    private static final String PREFIX = "resp_";

    /** Newest first. It stops at the size limit, so that no conversation is read that could not be sent. */
    private static final String CHAIN = """
            with recursive chain as (
                select 0 as age, k.room - octet_length(items) as room, id, previous_id, root_id, conversation, items,
                    envelope
                from response
                where id = k.id and (tenant_id, instance, subject) is not distinct from (k.tenant_id, k.instance, k.subject)
                union all
                select c.age + 1, c.room - octet_length(r.items), r.id, r.previous_id, r.root_id, null, r.items, null
                from chain c, lateral (select * from response where id = c.previous_id limit 1) r
                where c.room > 0)
            select * from chain order by age""";

    private static final Columns<Party> PARTY = Columns.<Party>none().uuid("tenant_id", Party::tenantId)
            .text("instance", Party::instance).text("subject", Party::subject);
    private static final Columns<Row> ROW = PARTY.from(Row::party).uuid("id", Row::id)
            .text("conversation", row -> row.party().conversation()).uuid("previous_id", Row::previousId)
            .uuid("root_id", Row::rootId).time("created_at", Row::at).bytes("items", Row::items)
            .bytes("envelope", Row::envelope);

    private static final Columns<Row> MARKED = ROW.bigint("subject_hash", row -> row.mark().subjectHash())
            .uuid("known", row -> row.mark().known());

    /** It drops a response whose instance was deleted, or whose subject was erased, while the model wrote it. */
    private static final String INSERT = """
            insert into response (%s) select %1$s from (%s) r
            where exists (select from instance i where i.tenant_id = r.tenant_id and i.name = r.instance)
                and (subject_hash is null or not erased_since(tenant_id, subject_hash, known))
            returning id"""
            .formatted(ROW.names(), MARKED.arraysOf(List.of()).select());

    /** A conversation up to and with one response. */
    record History(UUID lastId, UUID rootId, @Nullable String conversation, JsonNode envelope, List<JsonNode> items) {}

    private record Key(UUID id, Party party, int room) {}

    private record Link(UUID id, @Nullable UUID previousId, UUID rootId, @Nullable String conversation, boolean fits,
            byte[] items, byte[] envelope) {}

    private record Row(UUID id, Party party, Erasures.Mark mark, @Nullable UUID previousId, UUID rootId, Instant at,
            byte[] items,
            byte[] envelope) {}

    private final KeyedQuery<Key, Link> chains;
    private final Batcher<Row, Boolean> writes = new Batcher<>(this::insert,
            row -> row.items().length + row.envelope().length);
    private final JdbcTemplate jdbc;
    private final Vault vault;
    private final ResponsesSettings settings;
    private final Clock clock;

    Histories(JdbcTemplate jdbc, Vault vault, ResponsesSettings settings, Clock clock) {
        this.jdbc = jdbc;
        this.vault = vault;
        this.settings = settings;
        this.clock = clock;
        chains = new KeyedQuery<>(jdbc, PARTY.from(Key::party).uuid("id", Key::id).integer("room", Key::room), CHAIN,
                (row, _) -> new Link(row.getObject("id", UUID.class), row.getObject("previous_id", UUID.class),
                        row.getObject("root_id", UUID.class), row.getString("conversation"), row.getInt("room") > 0,
                        row.getBytes("items"), row.getBytes("envelope")));
    }

    /** False if what it belongs to is gone. */
    boolean store(Party party, Erasures.Mark mark, UUID id, @Nullable History previous, List<JsonNode> input,
            List<ObjectNode> output,
            JsonNode envelope) {
        return writes.run(new Row(id, party, mark, previous == null ? null : previous.lastId(),
                previous == null ? id : previous.rootId(), clock.instant(),
                vault.seal(party.tenantId(), ITEMS, id, Json.bytes(Map.of("input", input, "output", output))),
                vault.seal(party.tenantId(), ENVELOPE, id, Json.bytes(envelope))));
    }

    Optional<ObjectNode> response(Party party, String responseId) {
        return chain(party, responseId, 0).stream().findFirst()
                .map(link -> Envelope.around(open(party, ENVELOPE, link.id(), link.envelope()),
                        open(party, ITEMS, link.id(), link.items()).path("output")));
    }

    /** All of it or an error: a model that is given part of a conversation would not know what it lacks. */
    History upTo(Party party, String responseId) {
        List<Link> chain = chain(party, responseId, (int) Math.min(Integer.MAX_VALUE, settings.maxHistory().toBytes()));
        if (chain.isEmpty()) {
            throw new ApiError(400, "previous_response_not_found", "previous_response_id names no stored response of"
                    + " this subject. It may have been deleted, have outlived its retention, or have had store: false.")
                    .with("param", "previous_response_id");
        }
        if (!chain.getLast().fits()) {
            throw tooLong(settings);
        }
        if (chain.getLast().previousId() != null) {
            throw new ApiError(400, "history_incomplete", "An earlier response of this conversation has been deleted."
                    + " Begin a new conversation, or send what is to be kept as input.")
                    .with("param", "previous_response_id");
        }
        var items = new ArrayList<JsonNode>();
        for (Link link : chain.reversed()) {
            JsonNode turn = open(party, ITEMS, link.id(), link.items());
            turn.path("input").forEach(items::add);
            turn.path("output").forEach(items::add);
        }
        Link last = chain.getFirst();
        return new History(last.id(), last.rootId(), last.conversation(),
                open(party, ENVELOPE, last.id(), last.envelope()), items);
    }

    /** Whether there was one. */
    boolean delete(Party party, String responseId) {
        return idOf(responseId).filter(id -> jdbc.update("""
                delete from response
                where id = ? and tenant_id = ? and instance = ? and subject is not distinct from ?::text""", id,
                party.tenantId(), party.instance(), party.subject()) > 0).isPresent();
    }

    static ApiError tooLong(ResponsesSettings settings) {
        return new ApiError(400, "context_length_exceeded", "The conversation is larger than "
                + settings.maxHistory().toBytes()
                + " bytes. Begin a new one, or raise HOLDPOINT_RESPONSES_MAX_HISTORY.");
    }

    private List<Link> chain(Party party, String responseId, int room) {
        return idOf(responseId).map(id -> chains.list(new Key(id, party, room))).orElse(List.of());
    }

    private static Optional<UUID> idOf(String responseId) {
        return responseId.startsWith(PREFIX) ? Items.uuid(responseId.substring(PREFIX.length())) : Optional.empty();
    }

    private JsonNode open(Party party, String purpose, UUID id, byte[] sealed) {
        try {
            return Json.parse(vault.open(party.tenantId(), purpose, id, sealed));
        } catch (Vault.Unreadable _) {
            throw new ApiError(500, "history_unreadable", "The stored response " + Items.newId("resp", id)
                    + " is damaged and cannot be read. Begin a new conversation, and tell the operator.")
                    .notToBeRetried();
        }
    }

    private List<Boolean> insert(List<Row> rows) {
        Set<UUID> stored = Set
                .copyOf(jdbc.query(INSERT, MARKED.arraysOf(rows), (row, _) -> row.getObject(1, UUID.class)));
        return rows.stream().map(row -> stored.contains(row.id())).toList();
    }
}
