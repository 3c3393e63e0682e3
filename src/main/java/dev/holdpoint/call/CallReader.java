package dev.holdpoint.call;

import dev.holdpoint.store.Batcher;
import dev.holdpoint.store.Columns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Reads one call, always within its tenant. */
@Component
class CallReader {

    private static final String BY_ID = """
            select k.n, %s, case when k.with_params then c.params end as params,
                c.continuation, c.report, c.outcome, r.questions
            from unnest(?, ?, ?, ?) with ordinality as k (tenant_id, call_id, request_id, with_params, n)
            join call c on c.tenant_id = k.tenant_id
                and c.id = coalesce(k.call_id, (select call_id from input_request where id = k.request_id))
            left join input_request r on r.id = coalesce(k.request_id, c.request_id)"""
            .formatted(CallRow.PLAIN_COLUMNS);

    /** A call with what it takes to send it again, until it ends. */
    record Held(Call call, @Nullable ObjectNode params) {}

    private record Key(UUID tenantId, @Nullable UUID callId, @Nullable UUID requestId, boolean withParams) {}

    private final Batcher<Key, Optional<CallRow>> batcher = new Batcher<>(this::select);
    private final JdbcTemplate jdbc;
    private final CallSeals seals;

    CallReader(JdbcTemplate jdbc, CallSeals seals) {
        this.jdbc = jdbc;
        this.seals = seals;
    }

    Optional<Call> byId(UUID tenantId, UUID callId) {
        return batcher.run(new Key(tenantId, callId, null, false)).map(row -> row.open(seals));
    }

    Optional<Call> again(Call call) {
        return byId(call.origin().tenantId(), call.id());
    }

    Optional<Held> held(UUID tenantId, UUID callId) {
        return batcher.run(new Key(tenantId, callId, null, true)).map(this::held);
    }

    /** The call with this request in place of its latest one. */
    Optional<Held> byRequest(UUID tenantId, UUID requestId, boolean withParams) {
        return batcher.run(new Key(tenantId, null, requestId, withParams)).map(this::held);
    }

    Optional<Call> byKey(UUID tenantId, Idempotency idempotency) {
        return jdbc.query("select id from call where tenant_id = ? and idempotency_key = ?",
                (row, _) -> row.getObject(1, UUID.class), tenantId, idempotency.key()).stream().findFirst()
                .flatMap(id -> byId(tenantId, id));
    }

    private Held held(CallRow row) {
        Call call = row.open(seals);
        return new Held(call, seals.params.open(call.origin().tenantId(), call.id(), row.params()));
    }

    private List<Optional<CallRow>> select(List<Key> keys) {
        var rows = new ArrayList<>(Collections.nCopies(keys.size(), Optional.<CallRow>empty()));
        jdbc.query(BY_ID,
                Columns.of(keys).uuid(Key::tenantId).uuid(Key::callId).uuid(Key::requestId).bool(Key::withParams),
                (RowCallbackHandler) row -> rows.set(row.getInt("n") - 1, Optional.of(CallRow.read(row))));
        return rows;
    }
}
