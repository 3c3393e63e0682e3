package dev.holdpoint.store;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.sql.Statement;
import org.postgresql.PGStatement;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * For queries whose best plan depends on their values: a busy tenant or a quiet one, a common tool or a rare one. Once the
 * driver has prepared a statement, PostgreSQL may settle on one plan for all values, so these are never prepared.
 */
public final class Searches {

    private Searches() {}

    public static JdbcClient on(JdbcTemplate database) {
        return JdbcClient.create(new JdbcTemplate(requireNonNull(database.getDataSource())) {
            @Override
            protected void applyStatementSettings(Statement statement) throws SQLException {
                super.applyStatementSettings(statement);
                statement.unwrap(PGStatement.class).setPrepareThreshold(0);
            }
        });
    }
}
