package dev.holdpoint.endpoint;

import dev.holdpoint.protocol.Revision;
import dev.holdpoint.store.Batcher;
import dev.holdpoint.store.Columns;
import dev.holdpoint.store.KeyedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Reads all that the gate needs in one statement, which concurrent calls share. Nothing of it is cached. */
@Component
public class Standings {

    private static final String READ = """
            select e.id, e.sealed_url, e.rerun, e.enabled, e.timeout_seconds,
                   coalesce(e.tool_protocol_versions ->> i.tool, e.protocol_version) as pin,
                   (select effect from consent_rule where endpoint_id = e.id and tool = i.tool and tool <> '*') as own,
                   (select effect from consent_rule where endpoint_id = e.id and tool = '*') as wildcard,
                   (select array_agg(definition) from remembered_approval
                    where endpoint_id = e.id and subject = i.subject and tool = i.tool
                      and (conversation is null or conversation = i.conversation)) as remembered,
                   c.id as credential_id, c.subject, c.version, c.sealed
            from unnest(?, ?, ?, ?, ?, ?, ?, ?) with ordinality
                 as i(tenant_id, instance, endpoint, tool, subject, conversation, pinned, credential_id, n)
            left join lateral (
                select * from endpoint
                where tenant_id = i.tenant_id and instance = i.instance and name = i.endpoint limit 1) e on true
            left join lateral (
                select * from (
                    select * from credential where endpoint_id = e.id and subject = i.subject
                    union all
                    select * from credential where endpoint_id = e.id and subject is null) usable
                where not i.pinned or id = i.credential_id
                order by subject nulls last limit 1) c on true
            order by i.n
            """;

    /** Sealed as it was read: opening may need the database, and one bad row must not fail a whole batch. */
    private record Row(UUID id, byte[] sealedUrl, @Nullable Revision pin, Rerun rerun, Set<String> enabled,
            Duration timeout, Consent consent, List<byte[]> remembered, @Nullable StoredCredential credential) {}

    private final Batcher<Inquiry, Optional<Row>> rows;
    private final Seals seals;
    private final Connections connections;

    Standings(JdbcTemplate jdbc, Seals seals, Connections connections) {
        var read = new KeyedStatement(jdbc, READ);
        this.rows = new Batcher<>(inquiries -> {
            var found = new ArrayList<Optional<Row>>(inquiries.size());
            read.run(columns(inquiries), rs -> found.add(row(rs)));
            return found;
        });
        this.seals = seals;
        this.connections = connections;
    }

    /** Empty if there is no such endpoint. */
    public Optional<Standing> read(Inquiry inquiry) {
        return rows.run(inquiry).map(row -> standing(inquiry, row));
    }

    Standing require(Inquiry inquiry) {
        return read(inquiry).orElseThrow(Endpoints::notFound);
    }

    private Standing standing(Inquiry inquiry, Row row) {
        var endpoint = new EndpointRef(inquiry.tenantId(), inquiry.instance(), inquiry.endpoint(), row.id());
        var settings = new Standing.Settings(seals.openUrl(endpoint, row.sealedUrl()), row.pin(), row.rerun(),
                row.enabled(), row.timeout());
        Predicate<JsonNode> remembered = definition -> row.remembered().stream()
                .anyMatch(approved -> Arrays.equals(approved, seals.fingerprint(endpoint, definition)));
        return new Standing(inquiry, endpoint, settings, row.consent(), remembered, row.credential(), connections);
    }

    private static Columns<Inquiry> columns(List<Inquiry> inquiries) {
        return Columns.of(inquiries).uuid(Inquiry::tenantId).text(Inquiry::instance).text(Inquiry::endpoint)
                .text(Inquiry::tool).text(Inquiry::subject).text(Inquiry::conversation).bool(Inquiry::pinned)
                .uuid(Inquiry::credentialId);
    }

    private static Optional<Row> row(ResultSet rs) throws SQLException {
        UUID id = rs.getObject("id", UUID.class);
        if (id == null) {
            return Optional.empty();
        }
        String pin = rs.getString("pin");
        var remembered = rs.getArray("remembered");
        return Optional.of(new Row(id, rs.getBytes("sealed_url"), pin == null ? null : Revision.of(pin).orElseThrow(),
                Rerun.valueOf(rs.getString("rerun")), Set.of((String[]) rs.getArray("enabled").getArray()),
                Duration.ofSeconds(rs.getInt("timeout_seconds")),
                new Consent(effect(rs.getString("own")), effect(rs.getString("wildcard"))),
                remembered == null ? List.of() : List.of((byte[][]) remembered.getArray()),
                rs.getObject("credential_id") == null ? null : StoredCredential.read(rs)));
    }

    private static @Nullable Effect effect(@Nullable String name) {
        return name == null ? null : Effect.valueOf(name);
    }
}
