package dev.holdpoint.call;

import dev.holdpoint.api.Problem;
import dev.holdpoint.egress.Egress;
import dev.holdpoint.memory.Room;
import dev.holdpoint.store.Batcher;
import dev.holdpoint.store.Columns;
import dev.holdpoint.store.KeyedStatement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import tools.jackson.databind.node.ObjectNode;

/** Reads and opens calls, always within their tenant. Small ones share a statement, and large ones take turns. */
@Component
class CallReader {

    private static final int SMALL = 128 << 10;
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final String HAS_TURN = CallReader.class.getName();

    /** A call with what it takes to send it again, until it ends. */
    record Held(Call call, @Nullable ObjectNode params) {}

    private record Key(UUID tenantId, @Nullable UUID callId, @Nullable UUID requestId, boolean withParams) {}

    private final Batcher<Key, Optional<CallRow>> batcher;
    private final KeyedStatement whole;
    private final JdbcTemplate jdbc;
    private final CallSeals seals;
    private final int largest;
    private final Room room;

    CallReader(JdbcTemplate jdbc, CallSeals seals, Egress egress) {
        this.jdbc = jdbc;
        this.seals = seals;
        var shared = new KeyedStatement(jdbc, byId(SMALL));
        batcher = new Batcher<>(keys -> select(shared, keys));
        whole = new KeyedStatement(jdbc, byId(Integer.MAX_VALUE));
        largest = egress.maxResponseBytes();
        room = Room.forPayloadsUpTo(largest);
    }

    Optional<Call> byId(UUID tenantId, UUID callId) {
        return read(new Key(tenantId, callId, null, false)).map(Held::call);
    }

    Optional<Call> again(Call call) {
        return byId(call.origin().tenantId(), call.id());
    }

    Optional<Held> held(UUID tenantId, UUID callId) {
        return read(new Key(tenantId, callId, null, true));
    }

    /** The call with this request in place of its latest one. */
    Optional<Held> byRequest(UUID tenantId, UUID requestId, boolean withParams) {
        return read(new Key(tenantId, null, requestId, withParams));
    }

    Optional<Call> byKey(UUID tenantId, Idempotency idempotency) {
        return jdbc.query("select id from call where tenant_id = ? and idempotency_key = ?",
                (row, _) -> row.getObject(1, UUID.class), tenantId, idempotency.key()).stream().findFirst()
                .flatMap(id -> byId(tenantId, id));
    }

    /** Opens the rows of a page, fetching whatever was too large to come with it. */
    Stream<Call> open(Listings.Page page) {
        return page.rows().stream().flatMap(row -> {
            Call call = row.shell();
            var key = new Key(call.origin().tenantId(), call.id(),
                    call.request() == null ? null : call.request().id(), false);
            return open(key, row).map(Held::call).stream();
        });
    }

    private Optional<Held> read(Key key) {
        return batcher.run(key).flatMap(row -> open(key, row));
    }

    private Optional<Held> open(Key key, CallRow row) {
        if (row.largeBytes() == 0) {
            return Optional.of(held(row));
        }
        try (var _ = turn(row)) {
            return select(whole, List.of(key)).getFirst().map(this::held);
        }
    }

    /** An ended call is about to be written to its reader, so its turn lasts until the response is out. */
    private Room.Share turn(CallRow row) {
        RequestAttributes request = RequestContextHolder.getRequestAttributes();
        if (request != null && request.getAttribute(HAS_TURN, RequestAttributes.SCOPE_REQUEST) != null) {
            return () -> {};
        }
        Room.Share share = room.take(row.shell().origin().tenantId(), Math.min(row.largeBytes(), largest), PATIENCE)
                .orElseThrow(() -> new Problem(HttpStatus.SERVICE_UNAVAILABLE, "too_many_large_requests",
                        "Too many large calls are being read at once. Try again in a moment."));
        if (request == null || !row.shell().hasEnded()) {
            return share;
        }
        request.setAttribute(HAS_TURN, true, RequestAttributes.SCOPE_REQUEST);
        request.registerDestructionCallback(HAS_TURN, share::close, RequestAttributes.SCOPE_REQUEST);
        return () -> {};
    }

    private Held held(CallRow row) {
        Call call = row.open(seals);
        return new Held(call, seals.params.open(call.origin().tenantId(), call.id(), row.params()));
    }

    private static List<Optional<CallRow>> select(KeyedStatement query, List<Key> keys) {
        var rows = new ArrayList<>(Collections.nCopies(keys.size(), Optional.<CallRow>empty()));
        query.run(Columns.of(keys).uuid(Key::tenantId).uuid(Key::callId).uuid(Key::requestId).bool(Key::withParams),
                row -> rows.set(row.getInt("n") - 1, Optional.of(CallRow.read(row))));
        return rows;
    }

    /** The tenant is compared in a way that no index serves, which leaves the planner only the primary key. */
    private static String byId(int small) {
        return CallRow.select(small, Map.of("params", "case when k.with_params then c.params end", "continuation",
                "c.continuation", "report", "c.report", "outcome", "c.outcome", "questions", "r.questions")) + """
                        , k.n
                        from unnest(?, ?, ?, ?) with ordinality as k (tenant_id, call_id, request_id, with_params, n)
                        join call c on c.tenant_id is not distinct from k.tenant_id
                            and c.id = coalesce(k.call_id, (select call_id from input_request where id = k.request_id))
                        left join input_request r on r.id = coalesce(k.request_id, c.request_id)""";
    }
}
