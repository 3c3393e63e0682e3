package dev.holdpoint.bench;

import dev.holdpoint.testing.Ports;
import dev.holdpoint.testing.Scratch;
import dev.holdpoint.testing.TestDatabase;
import dev.holdpoint.vault.KeysetFile;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** The one PostgreSQL of all contenders: durable, counting statements, and otherwise as it comes. */
final class Postgres {

    private static final String USER = "postgres";

    private final EmbeddedPostgres server;
    private final ProcessHandle process;
    private final JdbcClient jdbc;
    private int databases;

    /** The data is not in the temp folder, which may be held in memory. */
    Postgres(Path directory, Map<String, String> settings) throws IOException {
        Path data = Files.createTempDirectory(directory, "postgres").toAbsolutePath();
        Redirect log = Redirect.appendTo(directory.resolve("postgres.log").toFile());
        var builder = EmbeddedPostgres.builder().setDataDirectory(data).setPort(Ports.free())
                .setPGStartupWait(Duration.ofMinutes(2)).setOutputRedirector(log)
                .setErrorRedirector(log).setLocaleConfig("locale", "C").setLocaleConfig("encoding", "UTF8")
                .setServerConfig("listen_addresses", "127.0.0.1").setServerConfig("unix_socket_directories", "")
                .setServerConfig("shared_preload_libraries", "pg_stat_statements");
        settings.forEach(builder::setServerConfig);
        server = builder.setServerConfig("fsync", "on").setServerConfig("synchronous_commit", "on").start();
        process = ProcessHandle.of(Long.parseLong(Files.readAllLines(data.resolve("postmaster.pid")).getFirst()))
                .orElseThrow();
        jdbc = JdbcClient.create(new SingleConnectionDataSource(url("postgres"), USER, USER, true));
        jdbc.sql("create extension pg_stat_statements").update();
    }

    TestDatabase newDatabase() {
        String name = "bench_" + ++databases;
        jdbc.sql("create database " + name).update();
        Path keyset = Scratch.directory().resolve("master.keyset");
        new KeysetFile(keyset).create();
        return new TestDatabase(name, url(name), USER, USER, keyset);
    }

    int port() {
        return server.getPort();
    }

    ProcessHandle process() {
        return process;
    }

    String setting(String name) {
        return jdbc.sql("select current_setting(?)").param(name).query(String.class).single();
    }

    /** Statements of all clients but this one, BEGIN and COMMIT among them. */
    long statements() {
        return jdbc.sql("""
                select coalesce(sum(calls), 0) from pg_stat_statements
                where dbid <> (select oid from pg_database where datname = current_database())
                    and query not like 'select set_config%'""")
                .query(Long.class).single();
    }

    /** Only a transaction that writes takes an id, and only its commit waits for the disk. */
    long commits() {
        return jdbc.sql("select pg_snapshot_xmax(pg_current_snapshot())::text::bigint").query(Long.class).single();
    }

    void forgetStatements() {
        jdbc.sql("select pg_stat_statements_reset()").query().listOfRows();
    }

    void printCostliestStatements() {
        var table = new Table("Statement", "Calls", "Rows each", "Mean ms", "Total ms");
        jdbc.sql("""
                select left(regexp_replace(query, '[\\s|]+', ' ', 'g'), 110), calls, rows::float / calls,
                    mean_exec_time, total_exec_time
                from pg_stat_statements where calls > 0 order by total_exec_time desc limit 8""")
                .query(row -> {
                    table.row("`" + row.getString(1) + "`", row.getLong(2), row.getDouble(3), row.getDouble(4),
                            row.getDouble(5));
                });
        table.print("Costliest statements");
    }

    private String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port() + "/" + database;
    }
}
