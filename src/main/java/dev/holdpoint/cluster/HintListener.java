package dev.holdpoint.cluster;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Holds the connection on which other nodes' hints arrive. */
@Component
class HintListener {

    private static final Logger log = LoggerFactory.getLogger(HintListener.class);
    private static final String PROBE_CHANNEL = "holdpoint_probe";
    private static final int PROBE_MILLIS = 2000;
    private static final int READ_MILLIS = 250;
    private static final int QUIET_READS_BEFORE_CHECK = 20;

    private final Loop loop = new Loop("hint-listener", this::listen);
    private final ReservedConnections connections;
    private final Hints hints;
    private volatile boolean listening;
    private boolean reportedDeaf;

    HintListener(ReservedConnections connections, Hints hints) {
        this.connections = connections;
        this.hints = hints;
    }

    Loop loop() {
        return loop;
    }

    boolean isListening() {
        return listening;
    }

    private Duration listen() throws SQLException {
        try (Connection connection = connections.open(); Statement statement = connection.createStatement()) {
            PGConnection driver = connection.unwrap(PGConnection.class);
            try {
                if (hearsProbe(statement, driver)) {
                    statement.execute("listen " + Hints.CHANNEL);
                    listening = true;
                    relay(statement, driver);
                } else if (!reportedDeaf) {
                    reportedDeaf = true;
                    log.info("NOTIFY does not reach this node, as behind a transaction-mode pooler. It polls instead.");
                }
            } finally {
                listening = false;
                // Also shows the pool a broken connection, which it cannot see through the unwrapped driver.
                statement.execute("unlisten *");
            }
        }
        return Duration.ofMinutes(1);
    }

    /**
     * A transaction-mode pooler accepts LISTEN and then hands the session to other clients, where hints would pile up
     * unread. So a quiet channel is tried first.
     */
    private boolean hearsProbe(Statement statement, PGConnection driver) throws SQLException {
        statement.execute("listen " + PROBE_CHANNEL);
        driver.getNotifications();
        connections.jdbc().sql("notify " + PROBE_CHANNEL).update();
        return driver.getNotifications(PROBE_MILLIS).length > 0;
    }

    private void relay(Statement statement, PGConnection driver) throws SQLException {
        int quietReads = 0;
        while (loop.isRunning()) {
            PGNotification[] arrived = driver.getNotifications(READ_MILLIS);
            for (PGNotification notification : arrived) {
                hints.receive(notification.getParameter());
            }
            quietReads = arrived.length > 0 ? 0 : quietReads + 1;
            if (quietReads == QUIET_READS_BEFORE_CHECK) {
                statement.execute("select");
                quietReads = 0;
            }
        }
    }
}
