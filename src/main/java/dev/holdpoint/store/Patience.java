package dev.holdpoint.store;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.datasource.DataSourceUtils;

/** Lifts the socket's timeout, for work that takes as long as its tables are large. The pool sets it again afterwards. */
public final class Patience {

    private Patience() {}

    /** Until the end of the transaction, which must have begun. */
    public static void grant(DataSource database) {
        grant(DataSourceUtils.getConnection(database));
    }

    public static void grant(Connection connection) {
        try {
            connection.setNetworkTimeout(Runnable::run, 0);
        } catch (SQLException e) {
            throw new UncategorizedSQLException("Lifting the timeout", null, e);
        }
    }
}
