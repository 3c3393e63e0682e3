package dev.holdpoint.chaos;

import static dev.holdpoint.chaos.Pauses.pause;

import dev.holdpoint.testing.JarNode;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestTenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Three nodes behind a load balancer, their database and their MCP server, and what can go wrong with them. */
final class Rig implements AutoCloseable {

    enum Fault {
        KILL_NODE, FREEZE_NODE, STOP_NODE, CRASH_DATABASE, CUT_DATABASE_CONNECTIONS, CUT_SERVER_CONNECTIONS,
        SERVER_UNREACHABLE, SERVER_FORGETS_SESSIONS
    }

    static final Path LOG = Path.of("target", "chaos-nodes.log");

    private final CrashingDatabase database = new CrashingDatabase();
    private final CountingServer server = new CountingServer();
    private final Relay toDatabase = new Relay(database.port());
    private final Relay toServer = new Relay(server.port());
    private final Duration lease;
    private final List<JarNode> nodes;
    private final RoundRobin balancer;
    private final TestTenant tenant;

    Rig(Duration lease) throws IOException {
        this.lease = lease;
        Files.writeString(LOG, "");
        nodes = Stream.generate(() -> JarNode.on(database.at(toDatabase.port()))
                .with("HOLDPOINT_CLUSTER_LEASE", lease.toString())).limit(3).toList();
        // A node gives up at once if its database is slow to let it in, which a busy machine can cause.
        nodes.forEach(node -> node.with("SPRING_FLYWAY_CONNECTRETRIES", "10"));
        nodes.forEach(JarNode::launch);
        nodes.forEach(JarNode::awaitReady);
        balancer = new RoundRobin(nodes.stream().map(JarNode::url).toList());
        tenant = nodes.getFirst().newTenant();
        CountingServer.register(tenant.mcp(), toServer.port());
    }

    CountingServer server() {
        return server;
    }

    TestTenant tenant() {
        return tenant;
    }

    /** Under the instance's {@code /mcp}, through the load balancer. */
    TestClient mcp() {
        return new TestClient(balancer.url()).under(tenant.instancePath() + "/mcp").bearer(tenant.apiKey());
    }

    JdbcClient jdbc() {
        return database.at(database.port()).jdbc();
    }

    /** Returns when what was broken runs again. The nodes may still be recovering. */
    void suffer(Fault fault, Random random) throws IOException {
        JarNode node = nodes.get(random.nextInt(nodes.size()));
        switch (fault) {
            case KILL_NODE -> restart(node, node::kill);
            case STOP_NODE -> restart(node, node::stop);
            case FREEZE_NODE -> {
                node.freeze();
                pause(lease.toMillis() + random.nextInt(500, 4000));
                node.thaw();
            }
            case CRASH_DATABASE -> {
                database.crash();
                pause(random.nextInt(3000));
                database.start();
            }
            case CUT_DATABASE_CONNECTIONS -> toDatabase.cut();
            case CUT_SERVER_CONNECTIONS -> toServer.cut();
            case SERVER_UNREACHABLE -> {
                toServer.close();
                pause(random.nextInt(200, 1500));
                toServer.open();
            }
            case SERVER_FORGETS_SESSIONS -> server.forgetSessions();
        }
    }

    private static void restart(JarNode node, Runnable end) throws IOException {
        end.run();
        keepOutput(node);
        node.start();
    }

    private static void keepOutput(JarNode node) throws IOException {
        Files.writeString(LOG, node.output(), StandardOpenOption.APPEND);
    }

    @Override
    public void close() throws IOException {
        try (database; server; toDatabase; toServer; balancer) {
            for (JarNode node : nodes) {
                node.close();
                keepOutput(node);
            }
        }
    }
}
