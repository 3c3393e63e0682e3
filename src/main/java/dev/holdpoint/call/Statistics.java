package dev.holdpoint.call;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.holdpoint.api.Problem;
import dev.holdpoint.store.Ids;
import dev.holdpoint.store.Searches;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Scope;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** An instance's recent calls and times to answer, for the console's overview. */
@Component
class Statistics {

    static final List<Duration> ANSWER_TIMES = IntStream.of(10, 30, 60, 300, 900, 1800, 3600, 86_400, 604_800)
            .mapToObj(Duration::ofSeconds).toList();

    private static final int MAX_HOURS = 24 * 31;
    private static final int BUCKETS = 24;

    record Stats(long pending, List<Bucket> buckets, AnswerSeconds answerSeconds) {}

    /** The calls that started from {@code at} until the next bucket, by where they stand now. */
    record Bucket(Instant at, long completed, long denied, long cancelled, long expired, long failed,
            @JsonProperty("outcome_unknown") long outcomeUnknown, long open) {}

    record AnswerSeconds(long count, double p50, double p95, List<Bar> histogram) {}

    record Bar(long upTo, long count) {}

    private final JdbcClient jdbc;
    private final Clock clock;

    Statistics(JdbcTemplate jdbc, Clock clock) {
        this.jdbc = Searches.on(jdbc);
        this.clock = clock;
    }

    Stats of(Access access, int hours) {
        access.requireAny(Scope.MANAGE);
        if (hours < 1 || hours > MAX_HOURS) {
            throw Problem.badRequest("`hours` must be 1 to " + MAX_HOURS + ".");
        }
        Instant now = clock.instant();
        long width = Duration.ofHours(hours).toSeconds() / BUCKETS;
        Instant from = Instant.ofEpochSecond((now.getEpochSecond() / width - BUCKETS + 1) * width);
        Where pending = new RequestFilter("pending", null, null, null, null).where(access, now);
        return new Stats(
                jdbc.sql("select count(*) from input_request r where " + pending.sql()).params(pending.values())
                        .query(Long.class).single(),
                buckets(since(access, hours, from), from, width), answerSeconds(since(access, hours, from)));
    }

    /** The id bounds the index scan, and the time is exact. */
    private static Where since(Access access, int hours, Instant from) {
        return Where.within(access, "t", null, null).and("t.id >= ?", Ids.madeWithin(Duration.ofHours(hours)))
                .and("t.created_at >= ?", from);
    }

    private List<Bucket> buckets(Where where, Instant from, long width) {
        var counts = new long[BUCKETS][CallStatus.values().length];
        List<CallStatus> columns = List.of(CallStatus.values());
        // date_part gives a float, where extract gives a numeric, which is slow to compute with.
        jdbc.sql("select least(floor((date_part('epoch', created_at) - ?) / ?), ?)::int, status, count(*)"
                + " from call t where " + where.sql() + " group by 1, 2")
                .params(from.getEpochSecond(), width, BUCKETS - 1).params(where.values())
                .query((RowCallbackHandler) row -> counts[row.getInt(1)][columns
                        .indexOf(Words.read(CallStatus.class, row.getString(2)))] = row.getLong(3));
        return IntStream.range(0, BUCKETS).mapToObj(i -> {
            Function<CallStatus, Long> count = status -> counts[i][columns.indexOf(status)];
            return new Bucket(from.plusSeconds(i * width), count.apply(CallStatus.COMPLETED),
                    count.apply(CallStatus.DENIED), count.apply(CallStatus.CANCELLED), count.apply(CallStatus.EXPIRED),
                    count.apply(CallStatus.FAILED), count.apply(CallStatus.OUTCOME_UNKNOWN),
                    count.apply(CallStatus.WORKING) + count.apply(CallStatus.INPUT_REQUIRED));
        }).toList();
    }

    private AnswerSeconds answerSeconds(Where where) {
        String upTo = ANSWER_TIMES.stream().map(time -> "count(*) filter (where seconds <= " + time.toSeconds() + ")")
                .collect(Collectors.joining(", "));
        return jdbc
                .sql("""
                        select count(*), percentile_cont(0.5) within group (order by seconds),
                            percentile_cont(0.95) within group (order by seconds), 0, %s
                        from (select date_part('epoch', resolved_at - created_at) as seconds from input_request t
                              where status in ('accepted', 'declined') and %s offset 0) answered""".formatted(upTo,
                        where.sql()))
                .params(where.values()).query((row, _) -> {
                    var bars = new ArrayList<Bar>();
                    for (int i = 0; i < ANSWER_TIMES.size(); i++) {
                        bars.add(new Bar(ANSWER_TIMES.get(i).toSeconds(), row.getLong(5 + i) - row.getLong(4 + i)));
                    }
                    return new AnswerSeconds(row.getLong(1), row.getDouble(2), row.getDouble(3), bars);
                }).single();
    }
}
