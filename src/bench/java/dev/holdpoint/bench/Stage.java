package dev.holdpoint.bench;

import dev.holdpoint.testing.JarNode;
import dev.holdpoint.testing.Ports;
import dev.holdpoint.testing.TestDatabase;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;

/** What all scenarios share: PostgreSQL, the tool server, and one node of Holdpoint that stays warm. */
final class Stage implements Closeable {

    private final Options options;
    private final Postgres postgres;
    private final Program toolServer;
    private final Comparisons comparisons = new Comparisons(this);
    private Deployment holdpoint;

    Stage(Options options) throws IOException {
        this.options = options;
        postgres = new Postgres(Files.createDirectories(Options.OUTPUT), options.postgres);
        int port = Ports.free();
        toolServer = Program.start("tool-server", port, Map.of(), Program.JAVA, "-XX:+UseSerialGC", "-Xmn64m",
                "-Djdk.virtualThreadScheduler.parallelism=1", "-cp", System.getProperty("java.class.path"),
                ToolServer.class.getName(), String.valueOf(port));
    }

    Options options() {
        return options;
    }

    Postgres postgres() {
        return postgres;
    }

    Program toolServer() {
        return toolServer;
    }

    String toolServerUrl() {
        return "http://127.0.0.1:" + toolServer.port();
    }

    /** The tool server's count of {@code effects} or of {@code deliveries}. */
    long counted(String what) throws IOException {
        try (HttpConnection http = toolServer.connect()) {
            return http.get("/counts", "").json().get(what).asLong();
        }
    }

    Comparisons comparisons() {
        return comparisons;
    }

    /** The shared node, warmed up with plain calls and cycles. */
    Deployment holdpoint() throws Exception {
        if (holdpoint == null) {
            holdpoint = deploy(postgres.newDatabase());
            warmUp(holdpoint);
        }
        return holdpoint;
    }

    /** A node of the scenario's own, which it must close. */
    Deployment deploy(TestDatabase database, String... jvmOptions) throws Exception {
        return Deployment.start(configure(JarNode.on(database), jvmOptions), database, toolServerUrl());
    }

    /** Leaves the JVM its defaults, but for these options and those of the command line. */
    JarNode configure(JarNode node, String... jvmOptions) {
        return node.withJvmOptions(Stream.concat(options.jvm.stream(), Arrays.stream(jvmOptions))
                .toArray(String[]::new));
    }

    void warmUp(Deployment deployment) throws Exception {
        RestDoor rest = RestDoor.of(deployment.newTenant());
        comparisons.warmUp(deployment, rest.plain(), rest.cycle());
    }

    /** The rest ends with this JVM, also when it is interrupted. */
    @Override
    public void close() {
        if (holdpoint != null) {
            holdpoint.close();
        }
    }
}
