package dev.holdpoint.chaos;

import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.Ports;
import dev.holdpoint.testing.Scratch;
import dev.holdpoint.testing.TestDatabase;
import dev.holdpoint.vault.KeysetFile;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;

/** A PostgreSQL server of its own, which can be crashed and started again. */
final class CrashingDatabase implements AutoCloseable {

    private final Path keyset = Scratch.directory().resolve("master.keyset");
    private final Path data = Scratch.directory();
    private final int port = Ports.free();
    private EmbeddedPostgres server;

    CrashingDatabase() throws IOException {
        // The library logs an error each time that it finds its server already gone.
        LoggingSystem.get(getClass().getClassLoader()).setLogLevel("io.zonky", LogLevel.OFF);
        new KeysetFile(keyset).create();
        start();
    }

    int port() {
        return port;
    }

    TestDatabase at(int reachedAtPort) {
        return new TestDatabase("postgres", "jdbc:postgresql://127.0.0.1:" + reachedAtPort + "/postgres", "postgres",
                "postgres", keyset);
    }

    void start() throws IOException {
        server = EmbeddedPostgres.builder().setPort(port).setDataDirectory(data).setCleanDataDirectory(false)
                .setPGStartupWait(Duration.ofMinutes(2)).setServerConfig("unix_socket_directories", "")
                .setServerConfig("synchronous_commit", "on").start();
    }

    /** SIGQUIT ends every process at once with no checkpoint, so the next start goes through crash recovery. */
    void crash() throws IOException {
        Path pidFile = data.resolve("postmaster.pid");
        new ProcessBuilder("sh", "-c", "kill -QUIT " + Long.parseLong(Files.readAllLines(pidFile).getFirst())).start();
        await().atMost(Duration.ofMinutes(1)).until(() -> Files.notExists(pidFile));
        server.close();
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
