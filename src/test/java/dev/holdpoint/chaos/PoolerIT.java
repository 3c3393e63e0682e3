package dev.holdpoint.chaos;

import static dev.holdpoint.chaos.Scene.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.holdpoint.cluster.Node;
import dev.holdpoint.testing.Ports;
import dev.holdpoint.testing.Scratch;
import dev.holdpoint.testing.TestDatabase;
import dev.holdpoint.testing.TestNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Two nodes behind PgBouncer in transaction mode, where LISTEN is accepted and hears nothing. */
class PoolerIT {

    private static final Path PGBOUNCER = Path.of(System.getProperty("pgbouncer", "/usr/sbin/pgbouncer"));

    @Test
    void nodesFindOutThatTheyMustPoll() throws IOException {
        assumeTrue(Files.isExecutable(PGBOUNCER), "Install pgbouncer, or name it with -Dpgbouncer=");
        TestDatabase database = TestDatabase.create();
        int port = Ports.free();
        String[] pooled = {
                "spring.datasource.url=jdbc:postgresql://127.0.0.1:" + port + "/pooled?prepareThreshold=0",
                "spring.flyway.url=" + database.url(), "spring.flyway.user=" + database.username(),
                "spring.flyway.password=" + database.password(),
                "spring.datasource.hikari.initialization-fail-timeout=30000"};
        Process pooler = startPooler(database, port);
        try (TestNode first = TestNode.start(database, pooled);
                TestNode second = first.startPeer(pooled);
                var scene = new Scene(first)) {
            until(() -> !first.bean(Node.class).isAlone());

            scene.assertWakesAcross(first, second);

            assertThat(List.of(first, second)).noneMatch(node -> node.bean(Node.class).hearsHints());
        } finally {
            pooler.destroy();
        }
    }

    private static Process startPooler(TestDatabase database, int port) throws IOException {
        URI server = URI.create(database.url().substring("jdbc:".length()));
        Path directory = Scratch.directory();
        Path settings = Files.writeString(directory.resolve("pgbouncer.ini"), """
                [databases]
                pooled = host=%s port=%d dbname=%s user=%s password=%s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = any
                pool_mode = transaction
                default_pool_size = 8
                ignore_startup_parameters = extra_float_digits
                """.formatted(server.getHost(), server.getPort(), database.name(), database.username(),
                database.password(), port));
        var command = new ArrayList<>(List.of(PGBOUNCER.toString(), settings.toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.add(1, "--user=nobody");
        }
        return new ProcessBuilder(command).redirectErrorStream(true)
                .redirectOutput(directory.resolve("pgbouncer.log").toFile()).start();
    }
}
