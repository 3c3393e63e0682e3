package dev.holdpoint.cluster;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.stereotype.Component;

/** One connection each for the heartbeat, for sending hints and for hearing them, so that load never starves them. */
@Component
class ReservedConnections implements AutoCloseable {

    /** A connection that was cut without a word must fail well within a lease. */
    private static final int NETWORK_TIMEOUT_MILLIS = 4000;

    private final HikariDataSource pool = new HikariDataSource();
    private final JdbcClient jdbc = JdbcClient.create(new DelegatingDataSource(pool) {
        @Override
        public Connection getConnection() throws SQLException {
            return open();
        }
    });

    ReservedConnections(DataSource shared) throws SQLException {
        shared.unwrap(HikariDataSource.class).copyStateTo(pool);
        pool.setPoolName("cluster");
        pool.setMetricsTrackerFactory(null);
        pool.setMaximumPoolSize(3);
        pool.setMinimumIdle(1);
        pool.setLeakDetectionThreshold(0);
        pool.setAutoCommit(true);
    }

    JdbcClient jdbc() {
        return jdbc;
    }

    Connection open() throws SQLException {
        Connection connection = pool.getConnection();
        connection.setNetworkTimeout(Runnable::run, NETWORK_TIMEOUT_MILLIS);
        return connection;
    }

    @Override
    public void close() {
        pool.close();
    }
}
