package dev.holdpoint.call;

import dev.holdpoint.api.Paging;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Pages of calls and of input requests. */
@Component
class Listings {

    /** A page stops early once its questions pass this size, since an approval carries whole arguments. */
    private static final int PAGE_BYTES = 16 << 20;

    record Page(List<CallRow> rows, @Nullable String next) {}

    private final JdbcClient jdbc;

    Listings(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Newest first, without results. */
    Page calls(Where where, Paging paging) {
        return page("""
                c.id as place, null::bytea as params, null::bytea as continuation, null::bytea as report, r.questions,
                case when c.error_code is not null then c.outcome end as outcome
                from call c left join input_request r on r.id = c.request_id where\s""",
                where.and("c.id < ?", paging.after()), "desc", paging.limit());
    }

    /** Oldest first. */
    Page requests(Where where, Paging paging) {
        return page("""
                r.id as place, null::bytea as params, null::bytea as continuation, null::bytea as report, r.questions,
                null::bytea as outcome
                from input_request r join call c on c.id = r.call_id where\s""",
                where.and("r.id > ?", paging.after()), "asc", paging.limit());
    }

    private Page page(String source, Where where, String direction, int limit) {
        var rows = new ArrayList<CallRow>();
        var next = new AtomicReference<@Nullable String>();
        jdbc.sql("""
                select * from (
                    select *, lead(true) over (order by place %3$s) as more,
                        sum(octet_length(questions)) over (order by place %3$s
                            rows between unbounded preceding and 1 preceding) as bytes_before
                    from (select %1$s, %2$s order by place %3$s limit ?) candidates
                ) measured
                where coalesce(bytes_before, 0) < %4$d order by place %3$s limit ?"""
                .formatted(CallRow.PLAIN_COLUMNS, source + where.sql(), direction, PAGE_BYTES))
                .params(where.values()).param(limit + 1).param(limit)
                .query((RowCallbackHandler) row -> {
                    rows.add(CallRow.read(row));
                    next.set(row.getBoolean("more") ? row.getString("place") : null);
                });
        return new Page(rows, next.get());
    }
}
