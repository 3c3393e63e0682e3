package dev.holdpoint.store;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;

/**
 * A statement that finds each of its rows by key, for keys that come as {@link Columns}.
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

    public void run(Columns<?> keys, RowCallbackHandler eachRow) {
        jdbc.execute(sql, (PreparedStatement statement) -> {
            keys.setValues(statement);
            statement.execute();
            statement.getMoreResults();
            try (ResultSet rows = statement.getResultSet()) {
                while (rows.next()) {
                    eachRow.processRow(rows);
                }
            }
            return null;
        });
    }
}
