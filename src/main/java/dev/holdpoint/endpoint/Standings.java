package dev.holdpoint.endpoint;

import dev.holdpoint.protocol.Revision;
import dev.holdpoint.store.Columns;
import dev.holdpoint.store.KeyedQuery;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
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

    private static final Columns<Inquiry> INQUIRY = Columns.<Inquiry>none().uuid("tenant_id", Inquiry::tenantId)
            .text("instance", Inquiry::instance).text("endpoint", Inquiry::endpoint).text("tool", Inquiry::tool)
            .text("subject", Inquiry::subject).text("conversation", Inquiry::conversation)
            .bool("pinned", Inquiry::pinned).uuid("credential_id", Inquiry::credentialId);

    /** A subject's own credential comes before the shared one. */
    private static final String READ = """
            select e.id, e.sealed_url, e.rerun, e.enabled, e.timeout_seconds,
                coalesce(e.tool_protocol_versions ->> k.tool, e.protocol_version) as pin,
                (select effect from consent_rule where endpoint_id = e.id and tool = nullif(k.tool, '*')) as own,
                (select effect from consent_rule where endpoint_id = e.id and tool = '*') as wildcard,
                array(select definition from remembered_approval
                    where endpoint_id = e.id and subject = k.subject and tool = k.tool and conversation is null
                    union all select definition from remembered_approval
                    where endpoint_id = e.id and subject = k.subject and tool = k.tool and conversation = k.conversation
                ) as remembered,
                coalesce(mine.id, shared.id) as credential_id, mine.subject,
                coalesce(mine.version, shared.version) as version, coalesce(mine.sealed, shared.sealed) as sealed
            from endpoint e
            left join credential mine on mine.endpoint_id = e.id and mine.subject = k.subject
                and (not k.pinned or mine.id = k.credential_id)
            left join credential shared on shared.endpoint_id = e.id and shared.subject is null
                and (not k.pinned or shared.id = k.credential_id)
            where e.tenant_id = k.tenant_id and e.instance = k.instance and e.name = k.endpoint""";

    /** Sealed as it was read: opening may need the database, and one bad row must not fail a whole batch. */
    private record Row(UUID id, byte[] sealedUrl, @Nullable Revision pin, Rerun rerun, Set<String> enabled,
            Duration timeout, Consent consent, List<byte[]> remembered, @Nullable StoredCredential credential) {}

    private final KeyedQuery<Inquiry, Row> rows;
    private final Seals seals;
    private final Connections connections;

    Standings(JdbcTemplate jdbc, Seals seals, Connections connections) {
        this.rows = new KeyedQuery<>(jdbc, INQUIRY, READ, (rs, _) -> row(rs));
        this.seals = seals;
        this.connections = connections;
    }

    /** Empty if there is no such endpoint. */
    public Optional<Standing> read(Inquiry inquiry) {
        return rows.find(inquiry).map(row -> standing(inquiry, row));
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

    private static Row row(ResultSet rs) throws SQLException {
        String pin = rs.getString("pin");
        return new Row(rs.getObject("id", UUID.class), rs.getBytes("sealed_url"),
                pin == null ? null : Revision.of(pin).orElseThrow(), Rerun.valueOf(rs.getString("rerun")),
                Set.of((String[]) rs.getArray("enabled").getArray()), Duration.ofSeconds(rs.getInt("timeout_seconds")),
                new Consent(effect(rs.getString("own")), effect(rs.getString("wildcard"))),
                List.of((byte[][]) rs.getArray("remembered").getArray()),
                rs.getObject("credential_id") == null ? null : StoredCredential.read(rs));
    }

    private static @Nullable Effect effect(@Nullable String name) {
        return name == null ? null : Effect.valueOf(name);
    }
}
