package dev.holdpoint.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdpoint.testing.TestDatabase;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class KeyedQueryTest {

    record Sample(UUID id, Instant at, String words, Integer small, Long large, Boolean flag) {

        static Sample read(ResultSet row) throws SQLException {
            OffsetDateTime at = row.getObject("at", OffsetDateTime.class);
            return new Sample(row.getObject("id", UUID.class), at == null ? null : at.toInstant(),
                    row.getString("words"), row.getObject("small", Integer.class), row.getObject("large", Long.class),
                    row.getObject("flag", Boolean.class));
        }
    }

    private static final TestDatabase DATABASE = TestDatabase.create();
    private static final JdbcTemplate JDBC = connect("");
    private static final Columns<Sample> SAMPLE = Columns.<Sample>none().uuid("id", Sample::id).time("at", Sample::at)
            .text("words", Sample::words).integer("small", Sample::small).bigint("large", Sample::large)
            .bool("flag", Sample::flag);
    private static final Columns<Integer> NUMBER = Columns.<Integer>none().integer("number", number -> number);

    @Property(seed = "1", tries = 200)
    void rowsArriveUnchangedAloneAndInArrays(@ForAll("samples") List<Sample> samples) {
        for (Rows<Sample> rows : List.of(SAMPLE.of(samples), SAMPLE.arraysOf(samples))) {
            assertThat(JDBC.query(rows.select(), rows, (row, _) -> Sample.read(row))).isEqualTo(samples);
        }
    }

    @Example
    void eachOfManyCallersGetsItsOwnRowsInOrder() {
        var countdown = new KeyedQuery<>(JDBC, NUMBER,
                "select step from generate_series(1, k.number) step order by step desc", (row, _) -> row.getInt(1));

        var answers = IntStream.range(0, 600).boxed()
                .gather(Gatherers.mapConcurrent(300, caller -> countdown.list(caller % 7))).toList();

        assertThat(answers).isEqualTo(IntStream.range(0, 600)
                .mapToObj(caller -> IntStream.rangeClosed(1, caller % 7).boxed().toList().reversed()).toList());
    }

    @Example
    void aDatabaseThatSaysNothingIsGivenUpAtTheSocketTimeout() {
        var sleep = new KeyedQuery<>(connect("socketTimeout=2"), NUMBER, "select 1 as one, pg_sleep(k.number)",
                (row, _) -> row.getInt(1));

        assertThat(sleep.find(0)).contains(1);
        assertThatThrownBy(() -> sleep.find(20)).isInstanceOf(DataAccessResourceFailureException.class);
    }

    @Provide
    Arbitrary<List<Sample>> samples() {
        var ids = Combinators.combine(Arbitraries.longs(), Arbitraries.longs()).as(UUID::new);
        var times = Arbitraries.longs().between(0, 4_000_000_000_000_000L)
                .map(micros -> Instant.EPOCH.plus(micros, ChronoUnit.MICROS));
        var words = Arbitraries.of("", "NULL", "{a,\"b\"}", "back\\slash", "it's ? and %s", "Büro 🙂");
        return Combinators.combine(ids.injectNull(0.2), times.injectNull(0.2), words.injectNull(0.2),
                Arbitraries.integers().injectNull(0.2), Arbitraries.longs().injectNull(0.2),
                Arbitraries.of(true, false).injectNull(0.2)).as(Sample::new).list().ofMaxSize(4);
    }

    private static JdbcTemplate connect(String parameter) {
        String url = DATABASE.url() + (DATABASE.url().contains("?") ? "&" : "?") + parameter;
        return new JdbcTemplate(new SingleConnectionDataSource(url, DATABASE.username(), DATABASE.password(), true));
    }
}
