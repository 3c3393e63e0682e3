package dev.holdpoint.call;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code call}, joined to one of its requests and still sealed. It is opened on the thread that wants it, so
 * a large or unreadable row costs nobody else.
 *
 * @param largeBytes the size of the sealed columns if they were too large to be fetched, and else 0
 */
record CallRow(Call shell, @Nullable String errorCode, byte @Nullable [] params, byte @Nullable [] continuation,
        byte @Nullable [] report, byte @Nullable [] outcome, byte @Nullable [] questions, long largeBytes) {

    private static final List<String> SEALED = List.of("params", "continuation", "report", "outcome", "questions");
    private static final String PLAIN_COLUMNS = """
            c.id, c.tenant_id, c.instance, c.endpoint, c.endpoint_id, c.server_host, c.method, c.tool, c.subject,
            c.conversation, c.reference, c.trace_id, c.input_timeout, c.idempotency_key, c.fingerprint, c.created_at,
            c.version, c.status, c.updated_at, c.attempt, c.node_id, c.flight, c.credential_id, c.approval,
            c.server_rounds, c.sign_ins, c.cancelling, c.stream_lost, c.error_code,
            r.id as request_id, r.round, r.asker, r.audience, r.created_at as asked_at, r.expires_at,
            r.status as request_status, r.needs_rerun, r.note, r.due_at, r.resolved_at""";

    /**
     * The select list over {@code call c} and {@code input_request r}. It has those sealed columns that are given an
     * expression, if together they are small. PostgreSQL knows their sizes without reading them.
     */
    static String select(int small, Map<String, String> sealed) {
        String size = SEALED.stream().filter(sealed::containsKey)
                .map(column -> "coalesce(octet_length(" + sealed.get(column) + "), 0)")
                .collect(Collectors.joining(" + "));
        String wanted = SEALED.stream().map(column -> (sealed.containsKey(column)
                ? "case when " + size + " <= " + small + " then " + sealed.get(column) + " end"
                : "null::bytea") + " as " + column).collect(Collectors.joining(", "));
        return "select %s, %s, case when %s > %d then %3$s end as large_bytes".formatted(PLAIN_COLUMNS, wanted, size,
                small);
    }

    static CallRow read(ResultSet row) throws SQLException {
        var dispatch = new Dispatch(row.getInt("attempt"), row.getObject("node_id", UUID.class),
                Words.read(Dispatch.Flight.class, row.getString("flight")), row.getObject("credential_id", UUID.class),
                null);
        var shell = new Call(origin(row), row.getInt("version"), Words.read(CallStatus.class, row.getString("status")),
                time(row, "updated_at"), dispatch, Words.read(Call.Approval.class, row.getString("approval")),
                row.getInt("server_rounds"), row.getInt("sign_ins"), row.getBoolean("cancelling"),
                row.getBoolean("stream_lost"), request(row), null, null);
        return new CallRow(shell, row.getString("error_code"), row.getBytes("params"), row.getBytes("continuation"),
                row.getBytes("report"), row.getBytes("outcome"), row.getBytes("questions"), row.getLong("large_bytes"));
    }

    Call open(CallSeals seals) {
        Origin origin = shell.origin();
        UUID tenant = origin.tenantId();
        InputRequest request = shell.request();
        return new Call(origin, shell.version(), shell.status(), shell.updatedAt(),
                shell.dispatch().with(shell.dispatch().flight(),
                        seals.continuation.open(tenant, origin.id(), continuation)),
                shell.approval(), shell.serverRounds(), shell.signIns(), shell.cancelling(), shell.streamLost(),
                request == null ? null : request.asking(seals.openQuestions(tenant, request.id(), questions)),
                seals.report.open(tenant, origin.id(), report),
                shell.hasEnded() ? seals.openEnding(origin, shell.status(), errorCode, outcome) : null);
    }

    private static Origin origin(ResultSet row) throws SQLException {
        byte[] key = row.getBytes("idempotency_key");
        return new Origin(row.getObject("id", UUID.class), row.getObject("tenant_id", UUID.class),
                row.getString("instance"), row.getString("endpoint"), row.getObject("endpoint_id", UUID.class),
                row.getString("server_host"), row.getString("method"), row.getString("tool"), row.getString("subject"),
                row.getString("conversation"), row.getString("reference"), row.getString("trace_id"),
                Duration.ofSeconds(row.getInt("input_timeout")),
                key == null ? null : new Idempotency(key, row.getBytes("fingerprint")), time(row, "created_at"));
    }

    private static @Nullable InputRequest request(ResultSet row) throws SQLException {
        UUID id = row.getObject("request_id", UUID.class);
        if (id == null) {
            return null;
        }
        String note = row.getString("note");
        RequestStatus status = Words.read(RequestStatus.class, row.getString("request_status"));
        return new InputRequest(id, row.getInt("round"), Words.read(InputRequest.Asker.class, row.getString("asker")),
                Words.read(Audience.class, row.getString("audience")), time(row, "asked_at"), time(row, "expires_at"),
                status, row.getBoolean("needs_rerun"), note == null ? null : Words.read(Note.class, note),
                time(row, "due_at"), status == RequestStatus.PENDING ? null : time(row, "resolved_at"), List.of());
    }

    private static Instant time(ResultSet row, String column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }
}
