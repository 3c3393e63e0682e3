package dev.holdpoint.store;

import dev.holdpoint.time.Alarm;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.postgresql.core.BaseConnection;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;

/**
 * A statement that runs all the time and finds each of its rows through an index.
 *
 * <p>Left to itself, PostgreSQL either plans such a statement anew each time, which costs more than running it, or keeps
 * a table scan that it chose while the table was small. The settings against both travel in the same round trip and last
 * for that one transaction, so they also hold behind a pooler.
 */
public final class KeyedStatement {

    private static final String ONE_PLAN_BY_INDEX = """
            select set_config('plan_cache_mode', 'force_generic_plan', true), set_config('jit', 'off', true),
                set_config('enable_seqscan', 'off', true), set_config('enable_hashjoin', 'off', true),
                set_config('enable_mergejoin', 'off', true), set_config('enable_bitmapscan', 'off', true);
            """;

    private final JdbcTemplate jdbc;
    private final String sql;

    public KeyedStatement(JdbcTemplate jdbc, String sql) {
        this.jdbc = jdbc;
        this.sql = ONE_PLAN_BY_INDEX + sql;
    }

    /** The inputs are in the order in which the statement selects from them. */
    public void run(List<? extends Rows<?>> inputs, RowCallbackHandler eachRow) {
        jdbc.execute(sql, (PreparedStatement statement) -> {
            int bound = 0;
            for (Rows<?> input : inputs) {
                bound = input.bind(statement, bound);
            }
            execute(statement);
            statement.getMoreResults();
            try (ResultSet rows = statement.getResultSet()) {
                while (rows.next()) {
                    eachRow.processRow(rows);
                }
            }
            return null;
        });
    }

    /** An alarm stands in for the socket's timeout, which would make a timed wait of every read. */
    private static void execute(PreparedStatement statement) throws SQLException {
        BaseConnection connection = statement.getConnection().unwrap(BaseConnection.class);
        int timeout = connection.getNetworkTimeout();
        connection.setNetworkTimeout(Runnable::run, 0);
        try (var _ = timeout == 0
                ? null
                : Alarm.after(Duration.ofMillis(timeout), connection.getQueryExecutor()::abort)) {
            statement.execute();
        } finally {
            if (!connection.isClosed()) {
                connection.setNetworkTimeout(Runnable::run, timeout);
            }
        }
    }
}
