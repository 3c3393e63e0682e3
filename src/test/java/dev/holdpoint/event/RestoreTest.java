package dev.holdpoint.event;

import static dev.holdpoint.event.Samples.references;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.Ports;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestTenant;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;
import org.springframework.jdbc.core.simple.JdbcClient;

class RestoreTest {

    @Test
    void aCursorSkipsNothingAfterARestoreIntoAServerWhoseTransactionIdsStartAgain() throws Exception {
        try (var fresh = EmbeddedPostgres.builder().setPort(Ports.free()).setPGStartupWait(Duration.ofMinutes(2))
                .setServerConfig("unix_socket_directories", "").start(); TestNode node = TestNode.start()) {
            node.jdbc().sql("do $$ begin for i in 1..5000 loop perform pg_current_xact_id(); commit; end loop; end $$")
                    .update();
            TestTenant tenant = node.newTenant();
            var samples = new Samples(node, tenant);
            samples.write("in the backup");
            copy(node.database().dataSource(), fresh.getPostgresDatabase());
            samples.write("after the backup");
            String cursor = tenant.agent().get("/events").text("/next");

            node.restart("spring.datasource.url=" + fresh.getJdbcUrl("postgres", "postgres"),
                    "spring.datasource.username=postgres");
            String beforeAnyWrite = tenant.agent().get("/events").text("/next");
            samples.write("after the restore");

            assertThat(references(tenant.agent().get("/events?after=" + cursor))).containsExactly("after the restore");
            assertThat(references(tenant.agent().get("/events?after=" + beforeAnyWrite)))
                    .containsExactly("after the restore");
            assertThat(references(tenant.agent().get("/events"))).containsExactly("in the backup", "after the restore");
        }
    }

    /** What pg_dump and pg_restore do, which the embedded binaries do not include. */
    private static void copy(DataSource from, DataSource to) throws SQLException, IOException {
        Flyway.configure().dataSource(to).load().migrate();
        try (Connection source = from.getConnection();
                Connection target = to.getConnection();
                var statement = target.createStatement()) {
            statement.execute("set session_replication_role = replica");
            for (String table : JdbcClient.create(from)
                    .sql("select tablename from pg_tables where schemaname = 'public'")
                    .query(String.class).list()) {
                var rows = new ByteArrayOutputStream();
                source.unwrap(PGConnection.class).getCopyAPI().copyOut("copy " + table + " to stdout", rows);
                statement.execute("delete from " + table);
                target.unwrap(PGConnection.class).getCopyAPI().copyIn("copy " + table + " from stdin",
                        new ByteArrayInputStream(rows.toByteArray()));
            }
        }
    }
}
