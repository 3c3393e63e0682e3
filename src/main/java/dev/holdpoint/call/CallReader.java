package dev.holdpoint.call;

import dev.holdpoint.api.Problem;
import dev.holdpoint.egress.Egress;
import dev.holdpoint.memory.Room;
import dev.holdpoint.memory.Share;
import dev.holdpoint.store.Columns;
import dev.holdpoint.store.KeyedQuery;
import java.time.Duration;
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

    private record Key(UUID tenantId, UUID id, boolean withParams) {}

    /** Two queries for the same rows: one that leaves out content of over {@link #SMALL} bytes, and one that does not. */
    private record Way(KeyedQuery<Key, CallRow> shared, KeyedQuery<Key, CallRow> whole) {}

    private final Way byCall;
    private final Way byRequest;
    private final JdbcTemplate jdbc;
    private final CallSeals seals;
    private final int largest;
    private final Room room;

    CallReader(JdbcTemplate jdbc, CallSeals seals, Egress egress) {
        this.jdbc = jdbc;
        this.seals = seals;
        byCall = way("call c left join input_request r on r.id = c.request_id where c.id = k.id");
        byRequest = way("input_request r join call c on c.id = r.call_id where r.id = k.id");
        largest = egress.maxResponseBytes();
        room = Room.forPayloadsUpTo(largest);
    }

    Optional<Call> byId(UUID tenantId, UUID callId) {
        return read(byCall, new Key(tenantId, callId, false)).map(Held::call);
    }

    Optional<Call> again(Call call) {
        return byId(call.origin().tenantId(), call.id());
    }

    Optional<Held> held(UUID tenantId, UUID callId) {
        return read(byCall, new Key(tenantId, callId, true));
    }

    /** The call with this request in place of its latest one. */
    Optional<Held> byRequest(UUID tenantId, UUID requestId, boolean withParams) {
        return read(byRequest, new Key(tenantId, requestId, withParams));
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
            InputRequest request = call.request();
            var key = new Key(call.origin().tenantId(), request == null ? call.id() : request.id(), false);
            return open(request == null ? byCall : byRequest, key, row).map(Held::call).stream();
        });
    }

    private Optional<Held> read(Way way, Key key) {
        return way.shared().find(key).flatMap(row -> open(way, key, row));
    }

    private Optional<Held> open(Way way, Key key, CallRow row) {
        if (row.largeBytes() == 0) {
            return Optional.of(held(row));
        }
        try (var _ = turn(row)) {
            return way.whole().findAlone(key).map(this::held);
        }
    }

    /** An ended call is about to be written to its reader, so its turn lasts until the response is out. */
    private Share turn(CallRow row) {
        RequestAttributes request = RequestContextHolder.getRequestAttributes();
        if (request != null && request.getAttribute(HAS_TURN, RequestAttributes.SCOPE_REQUEST) != null) {
            return Share.NONE;
        }
        Share share = room.take(row.shell().origin().tenantId(), Math.min(row.largeBytes(), largest), PATIENCE)
                .orElseThrow(() -> new Problem(HttpStatus.SERVICE_UNAVAILABLE, "too_many_large_requests",
                        "Too many large calls are being read at once. Try again in a moment."));
        if (request == null || !row.shell().hasEnded()) {
            return share;
        }
        request.setAttribute(HAS_TURN, true, RequestAttributes.SCOPE_REQUEST);
        request.registerDestructionCallback(HAS_TURN, share::close, RequestAttributes.SCOPE_REQUEST);
        return Share.NONE;
    }

    private Held held(CallRow row) {
        Call call = row.open(seals);
        return new Held(call, seals.params.open(call.origin().tenantId(), call.id(), row.params()));
    }

    private Way way(String from) {
        return new Way(query(SMALL, from), query(Integer.MAX_VALUE, from));
    }

    /** The tenant is compared in a way that no index serves, which leaves the planner only the primary key. */
    private KeyedQuery<Key, CallRow> query(int small, String from) {
        String select = CallRow.select(small, Map.of("params", "case when k.with_params then c.params end",
                "continuation", "c.continuation", "report", "c.report", "outcome", "c.outcome", "questions",
                "r.questions"));
        return new KeyedQuery<>(jdbc,
                Columns.<Key>none().uuid("tenant_id", Key::tenantId).uuid("id", Key::id).bool("with_params",
                        Key::withParams),
                select + " from " + from + " and c.tenant_id is not distinct from k.tenant_id",
                (row, _) -> CallRow.read(row));
    }
}
