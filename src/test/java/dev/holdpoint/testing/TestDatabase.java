package dev.holdpoint.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdpoint.vault.KeysetFile;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.testcontainers.postgresql.PostgreSQLContainer;

/**
 * A database of its own, with a master keyset of its own, in the one PostgreSQL of this JVM. That server is embedded,
 * or with {@code -Ddatabase=testcontainers} in a container.
 */
public record TestDatabase(String name, String url, String username, String password, Path keysetFile) {

    private static final AtomicInteger COUNT = new AtomicInteger();

    private record Server(String address, String username, String password) {

        static final Server RUNNING = "testcontainers".equals(System.getProperty("database"))
                ? container()
                : embedded();

        JdbcClient jdbc() {
            return JdbcClient.create(new DriverManagerDataSource(address + "postgres", username, password));
        }
    }

    /** An empty database. The first node on it creates the tables. */
    public static TestDatabase create() {
        Server server = Server.RUNNING;
        String name = "holdpoint_" + COUNT.incrementAndGet();
        server.jdbc().sql("create database " + name).update();
        Path keyset = Scratch.directory().resolve("master.keyset");
        new KeysetFile(keyset).create();
        return new TestDatabase(name, server.address() + name, server.username(), server.password(), keyset);
    }

    /** Unpooled, and independent of any node. */
    public DataSource dataSource() {
        return new DriverManagerDataSource(url, username, password);
    }

    public JdbcClient jdbc() {
        return JdbcClient.create(dataSource());
    }

    /** The tables in which some column holds this text in the clear, as characters or as bytes. */
    public List<String> tablesHolding(String text) {
        JdbcClient jdbc = jdbc();
        String hex = HexFormat.of().formatHex(text.getBytes(UTF_8));
        return jdbc.sql("select tablename from pg_tables where schemaname = current_schema()").query(String.class)
                .list().stream()
                .filter(table -> jdbc.sql("select exists (select from " + table
                        + " t where strpos(t::text, ?) > 0 or strpos(t::text, ?) > 0)").params(text, hex)
                        .query(Boolean.class).single())
                .toList();
    }

    /** The settings of a node on this database. */
    public Map<String, String> settings() {
        return Map.of("spring.datasource.url", url, "spring.datasource.username", username,
                "spring.datasource.password", password, "holdpoint.keyset-file", keysetFile.toString());
    }

    /** An outage: ends every connection to this database and refuses new ones, until {@link #comeBack}. */
    public void goDown() {
        JdbcClient server = Server.RUNNING.jdbc();
        server.sql("alter database " + name + " allow_connections false").update();
        server.sql("select pg_terminate_backend(pid, 10000) from pg_stat_activity where datname = ?").param(name)
                .query()
                .listOfRows();
    }

    public void comeBack() {
        Server.RUNNING.jdbc().sql("alter database " + name + " allow_connections true").update();
    }

    private static Server embedded() {
        try {
            EmbeddedPostgres postgres = EmbeddedPostgres.builder().setPort(Ports.free()).setRegisterShutdownHook(false)
                    .setPGStartupWait(Duration.ofMinutes(2)).setLocaleConfig("locale", "C")
                    .setServerConfig("unix_socket_directories", "").setServerConfig("synchronous_commit", "on").start();
            AtExit.close(postgres);
            return new Server("jdbc:postgresql://127.0.0.1:" + postgres.getPort() + "/", "postgres", "postgres");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Server container() {
        var container = new PostgreSQLContainer("postgres:18-alpine").withCommand("postgres", "-c", "fsync=off", "-c",
                "max_connections=300");
        container.start();
        return new Server("jdbc:postgresql://" + container.getHost() + ":" + container.getFirstMappedPort() + "/",
                container.getUsername(), container.getPassword());
    }
}
