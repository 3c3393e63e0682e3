package dev.holdpoint.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * A database in one zip file: the schema's version, and each table in the text format of {@code COPY}. It needs no
 * {@code pg_dump}, which the embedded PostgreSQL lacks, and it restores into any supported version of the server.
 */
record Backup(Path file) {

    private static final String VERSION = "schema-version";

    /** Each table after those that it refers to. Nodes are left out: none of them serves the restored database. */
    private static final String TABLES = """
            with recursive placed (id, depth) as (
                select oid, 0 from pg_class
                where relkind = 'r' and relnamespace = current_schema()::regnamespace
                  and relname not in ('flyway_schema_history', 'node')
                union
                select conrelid, depth + 1 from placed join pg_constraint on confrelid = id and conrelid <> id
                where depth < 100)
            select id::regclass::text as name from placed group by id order by max(depth), name""";

    /** Returns the number of rows. The file appears whole or not at all, and for its owner only. */
    long write(DataSource database) throws IOException, SQLException {
        if (Files.exists(file)) {
            throw new Refusal(file + " exists. Name a new file.");
        }
        Path draft = Files.createTempFile(Objects.requireNonNull(file.toAbsolutePath().getParent()), ".backup", null);
        try (Connection connection = database.getConnection()) {
            connection.setAutoCommit(false);
            connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            long rows = copyOut(connection, draft);
            try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            Files.move(draft, file);
            return rows;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Returns the number of rows. The schema is made as it was then; the next start brings it up to date. */
    long restore(DataSource database) throws IOException, SQLException {
        try (var zip = new ZipFile(file.toFile()); Connection connection = database.getConnection()) {
            JdbcClient jdbc = jdbc(connection);
            if (tables(jdbc).contains("tenant")
                    && jdbc.sql("select exists (table tenant)").query(Boolean.class).single()) {
                throw new Refusal("The database has tenants, so nothing was restored. Restore into an empty database,"
                        + " or a new HOLDPOINT_DATA_DIR.");
            }
            String version = new String(open(zip, VERSION).readAllBytes(), UTF_8);
            Flyway flyway = Flyway.configure().dataSource(database).target(version).load();
            if (Arrays.stream(flyway.info().all())
                    .noneMatch(known -> known.getVersion().getVersion().equals(version))) {
                throw new Refusal(file + " was made by a later version of Holdpoint. Restore it with that one.");
            }
            MigrationInfo current = flyway.info().current();
            if (current != null && current.getVersion().isNewerThan(version)) {
                throw new Refusal(
                        "A later version than the one that made " + file + " has used this database, so nothing"
                                + " was restored. Restore into a new database, or a new HOLDPOINT_DATA_DIR.");
            }
            flyway.migrate();
            connection.setAutoCommit(false);
            long rows = copyIn(connection, zip);
            connection.commit();
            return rows;
        }
    }

    private static long copyOut(Connection connection, Path target) throws IOException, SQLException {
        JdbcClient jdbc = jdbc(connection);
        long rows = 0;
        try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(target)))) {
            zip.putNextEntry(new ZipEntry(VERSION));
            zip.write(jdbc.sql("select version from flyway_schema_history order by installed_rank desc limit 1")
                    .query(String.class).single().getBytes(UTF_8));
            for (String table : tables(jdbc)) {
                zip.putNextEntry(new ZipEntry(table + ".tsv"));
                rows += copying(connection).copyOut("copy " + table + " to stdout (header)", zip);
            }
        }
        return rows;
    }

    /** The tables' names come from the database, never from the file. */
    private static long copyIn(Connection connection, ZipFile zip) throws IOException, SQLException {
        JdbcClient jdbc = jdbc(connection);
        List<String> tables = tables(jdbc);
        jdbc.sql("truncate " + String.join(", ", tables) + " cascade").update();
        long rows = 0;
        for (String table : tables) {
            // ZipFile does not check the sums itself.
            var data = new CheckedInputStream(open(zip, table + ".tsv"), new CRC32());
            rows += copying(connection).copyIn("copy " + table + " from stdin (header match)", data);
            if (data.getChecksum().getValue() != zip.getEntry(table + ".tsv").getCrc()) {
                throw new IOException("its table " + table + " is damaged");
            }
        }
        return rows;
    }

    private static InputStream open(ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new IOException("it has no " + name + ", so it is not a whole backup");
        }
        return zip.getInputStream(entry);
    }

    private static List<String> tables(JdbcClient jdbc) {
        return jdbc.sql(TABLES).query((row, _) -> row.getString(1)).list();
    }

    private static JdbcClient jdbc(Connection connection) {
        return JdbcClient.create(new SingleConnectionDataSource(connection, true));
    }

    private static CopyManager copying(Connection connection) throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }
}
