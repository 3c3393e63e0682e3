package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.JarNode;
import dev.holdpoint.testing.Scratch;
import dev.holdpoint.testing.TestDatabase;
import dev.holdpoint.testing.TestTenant;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class JarIT {

    @Test
    void startsWithNoSettingsAndKeepsItsData() throws Exception {
        Path copy = Files.copy(JarNode.JAR, Scratch.directory().resolve("a copy.jar"));
        try (JarNode node = JarNode.standalone().withJar(copy).start()) {
            Path data = node.dataDirectory();
            assertThat(node.output()).contains("The operator key is in " + data.resolve("operator.key"))
                    .doesNotContain(node.operatorKey(), "WARNING");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(data))).isEqualTo("rwx------");
            assertDatabaseIsDurableAndLocked(data);
            TestTenant tenant = node.newTenant();
            assertThat(onlyComplaint(node.run())).contains("Another Holdpoint is using");

            tenant.api().put("/v1/instances/before-the-kill", Map.of()).expect(201);
            node.kill();
            node.start();
            tenant.api().get("/v1/instances/before-the-kill").expect(200);

            node.stop();
            awaitStopped(data.resolve("postgres/postmaster.pid"));
            node.start();
            tenant.api().get("/v1/instances/before-the-kill").expect(200);
        }
    }

    @Test
    void takesSettingsWithTheLineEndsOfAWindowsFile() {
        TestDatabase database = TestDatabase.create();
        try (JarNode node = JarNode.on(database).patient().with("SPRING_DATASOURCE_URL", database.url() + "\r")
                .with("HOLDPOINT_OPERATOR_KEY", "k".repeat(32) + "\r\n")
                .with("HOLDPOINT_PUBLIC_URL", "HTTPS://Holdpoint.Example.com/\r")
                .with("LOGGING_STRUCTURED_FORMAT_CONSOLE", "ecs\r").start()) {

            assertThat(node.newTenant().api().post("/v1/console-links").expect(201).text("/url"))
                    .startsWith("https://holdpoint.example.com/console#link=");
            assertThat(node.output().lines().filter(line -> line.contains("Holdpoint is ready")))
                    .singleElement().satisfies(line -> assertThat(line).startsWith("{\"@timestamp\""));
        }
    }

    @Test
    void aWrongSettingStopsTheStartWithOneLine() {
        try (JarNode node = JarNode.on(TestDatabase.create()).patient().with("HOLDPOINT_OPERATOR_KEY", "too-short")) {
            JarNode.Exit exit = node.run();

            assertThat(onlyComplaint(exit)).contains("HOLDPOINT_OPERATOR_KEY must have 32 characters");
            assertThat(exit.output()).doesNotContain("too-short");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SPRING_CONFIG_IMPORT              | configtree:/hunter2/ | does not exist
            SPRING_CONFIG_IMPORT              | hunter2.txt          | must name a .yaml or .properties file
            LOGGING_STRUCTURED_FORMAT_CONSOLE | hunter2              | must be ecs, logstash or gelf
            """)
    void soDoesOneThatIsReadBeforeThereIsALog(String variable, String value, String expected) {
        try (JarNode node = JarNode.standalone().with(variable, value)) {
            assertThat(onlyComplaint(node.run())).contains(variable, expected).doesNotContain("hunter2");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            application.yaml       | holdpoint.operator-key: "hunter2    | Correct it at line 1
            application.properties | holdpoint.data-dir=C:\\users\\hunter2 | Write each backslash twice
            """)
    void soDoesAMalformedFile(String name, String text, String expected) throws Exception {
        try (JarNode node = JarNode.standalone()) {
            Files.writeString(node.dataDirectory().resolveSibling(name), text);

            assertThat(onlyComplaint(node.run())).contains(name, expected).doesNotContain("hunter2");
        }
    }

    @Test
    void theEmbeddedDatabaseComesBackAfterACrash() throws Exception {
        try (JarNode node = JarNode.standalone().patient().start()) {
            TestTenant tenant = node.newTenant();
            Path pidFile = node.dataDirectory().resolve("postgres/postmaster.pid");
            var lines = new ArrayList<>(Files.readAllLines(pidFile));

            ProcessHandle.of(Long.parseLong(lines.getFirst())).orElseThrow().destroyForcibly();

            await().atMost(Duration.ofMinutes(3)).until(() -> node.output().contains("PostgreSQL runs again")
                    && tenant.api().get("/v1/instances").status() == 200);
            assertThat(node.output()).contains("PostgreSQL has exited", "postgres.log");
            assertDatabaseIsDurableAndLocked(node.dataDirectory());

            node.stop();
            awaitStopped(pidFile);
            Process heir = new ProcessBuilder("cat").start();
            try {
                lines.set(0, String.valueOf(heir.pid()));
                Files.write(pidFile, lines);

                node.start();
                tenant.api().get("/v1/instances").expect(200);
                assertThat(heir.isAlive()).isTrue();
            } finally {
                heir.destroy();
            }
        }
    }

    /** The node waits five seconds for PostgreSQL's last checkpoint, which a busy disk may outlast. */
    private static void awaitStopped(Path pidFile) {
        await().atMost(Duration.ofMinutes(1)).until(() -> Files.notExists(pidFile));
    }

    private static String onlyComplaint(JarNode.Exit exit) {
        assertThat(exit.status()).isEqualTo(1);
        List<String> complaints = exit.output().lines().filter(line -> !line.contains(" INFO ")).toList();
        assertThat(complaints).hasSize(1);
        return complaints.getFirst();
    }

    private static void assertDatabaseIsDurableAndLocked(Path data) throws Exception {
        String url = EmbeddedDatabase.runningUrl(new DataDirectory(data)).orElseThrow();
        assertThatThrownBy(() -> DriverManager.getConnection(url, "postgres", "postgres"))
                .isInstanceOfSatisfying(SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("28P01"));
        var owner = new DriverManagerDataSource(url, "postgres",
                Files.readString(data.resolve("postgres.password")).strip());
        assertThat(JdbcClient.create(owner).sql("""
                select setting from pg_settings
                where name in ('fsync', 'listen_addresses', 'synchronous_commit', 'unix_socket_directories')
                order by name""").query(String.class).list()).containsExactly("on", "127.0.0.1", "on", "");
    }
}
