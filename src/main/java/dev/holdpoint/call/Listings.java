package dev.holdpoint.call;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdpoint.api.Paging;
import dev.holdpoint.store.KeyedQuery;
import dev.holdpoint.store.Searches;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Pages of calls and of input requests. */
@Component
class Listings {

    /** A page stops early once its content passes this size, since an approval carries whole arguments. */
    private static final int PAGE_BYTES = 16 << 20;
    private static final int SMALL = 16 << 10;

    private static final String CALLS = CallRow.select(SMALL,
            Map.of("questions", "r.questions", "outcome", "case when c.error_code is not null then c.outcome end"))
            + " from call c left join input_request r on r.id = c.request_id where ";
    private static final String REQUESTS = CallRow.select(SMALL, Map.of("questions", "r.questions"))
            + " from input_request r join call c on c.id = r.call_id where ";

    record Page(List<CallRow> rows, @Nullable String next) {}

    /** Inboxes are polled all the time, so polls that differ only in their values share a statement. */
    private final Cache<String, KeyedQuery<List<Object>, CallRow>> byClauses = Caffeine.newBuilder().maximumSize(256)
            .build();
    private final JdbcTemplate jdbc;
    private final JdbcClient searches;

    Listings(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
        searches = Searches.on(jdbc);
    }

    /** Newest first, without results. */
    Page calls(Where where, Paging paging) {
        where.and("c.id < ?", paging.after());
        return page(alone(CALLS + where.sql() + " order by c.id desc", where, paging), paging, Call::id);
    }

    /** Oldest first. Only what an index finds at once is shared, so that a slow search holds nobody else up. */
    Page requests(Where where, boolean indexed, Paging paging) {
        where.and("r.id > ?", paging.after());
        List<CallRow> rows = indexed
                ? shared(where, " order by r.id limit " + (paging.limit() + 1))
                : alone(REQUESTS + where.and("c.tenant_id = r.tenant_id").sql() + " order by r.id", where, paging);
        return page(rows, paging, call -> requireNonNull(call.request()).id());
    }

    private List<CallRow> alone(String query, Where where, Paging paging) {
        return searches.sql(query + " limit " + (paging.limit() + 1)).params(where.values())
                .query((row, _) -> CallRow.read(row)).list();
    }

    private List<CallRow> shared(Where where, String orderAndLimit) {
        return byClauses.get(where.sql() + orderAndLimit, _ -> new KeyedQuery<>(jdbc, where.key(),
                REQUESTS + where.keyedSql() + orderAndLimit, (row, _) -> CallRow.read(row))).list(where.values());
    }

    private static Page page(List<CallRow> found, Paging paging, Function<Call, UUID> cursor) {
        int size = 0;
        for (long bytes = 0; size < Math.min(found.size(), paging.limit()) && bytes < PAGE_BYTES; size++) {
            bytes += found.get(size).largeBytes();
        }
        return new Page(found.subList(0, size),
                size == found.size() ? null : cursor.apply(found.get(size - 1).shell()).toString());
    }
}
