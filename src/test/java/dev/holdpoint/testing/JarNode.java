package dev.holdpoint.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The packaged jar as a process of its own, set up through environment variables as an operator would. */
public final class JarNode implements RunningNode {

    public static final Path JAR = Path.of("target", "holdpoint.jar").toAbsolutePath();

    /** How a run that ends by itself went. */
    public record Exit(int status, String output) {}

    private final Path home = Scratch.directory();
    private final Map<String, String> environment = new HashMap<>();
    private final int port = Ports.free();
    private final int managementPort = Ports.free();
    private List<String> jvmOptions = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m");
    private Path jar = JAR;
    private volatile Process process;

    private JarNode() {
        environment.put("SERVER_PORT", String.valueOf(port));
        environment.put("MANAGEMENT_SERVER_PORT", String.valueOf(managementPort));
        AtExit.close(this);
    }

    /** With no settings but its ports: it runs its own database, under a new home directory. Not yet started. */
    public static JarNode standalone() {
        return new JarNode();
    }

    /** On that database, with loopback egress allowed. Not yet started. */
    public static JarNode on(TestDatabase database) {
        var node = new JarNode().allowingLoopback().with("HOLDPOINT_OPERATOR_KEY", TestNode.OPERATOR_KEY);
        database.settings()
                .forEach((name, value) -> node.with(name.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"), value));
        return node;
    }

    public JarNode with(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    public JarNode allowingLoopback() {
        return with("HOLDPOINT_EGRESS_ALLOW", TestNode.LOOPBACK);
    }

    /**
     * Waits for its database as long as a {@link TestNode} does, so that a busy machine does not look like an outage.
     * Not for a benchmark, or a test of outages or of the defaults.
     */
    public JarNode patient() {
        // A variable of its own would lose the case of the driver's property.
        return with("SPRING_APPLICATION_JSON", """
                {"spring.datasource.hikari":
                  {"connection-timeout": 15000, "data-source-properties.connectTimeout": 15}}""");
    }

    /** Replaces the options that make a short-lived JVM start quickly. A benchmark wants others. */
    public JarNode withJvmOptions(String... options) {
        jvmOptions = List.of(options);
        return this;
    }

    public JarNode withJar(Path copy) {
        jar = copy;
        return this;
    }

    /** Starts it, or starts it again on the same ports, and waits until it is ready. */
    public JarNode start() {
        return launch().awaitReady();
    }

    /** As {@link #start} without the wait, so that several nodes can start side by side. */
    public JarNode launch() {
        process = spawn(home.resolve("output.log"));
        return this;
    }

    public JarNode awaitReady() {
        await().atMost(Duration.ofMinutes(6))
                .until(() -> !process.isAlive() || output().contains("Holdpoint is ready"));
        if (!process.isAlive()) {
            throw new AssertionError("The node did not start:\n" + output());
        }
        return this;
    }

    /** Runs the jar with the same settings to its end: a command, or a start that fails. */
    public Exit run(String... arguments) {
        Path output = Scratch.directory().resolve("output.log");
        Process command = spawn(output, arguments);
        try {
            return new Exit(awaitExit(command), read(output));
        } finally {
            command.destroy();
        }
    }

    /** SIGTERM. Returns when the process has ended. */
    public void stop() {
        process.destroy();
        awaitExit(process);
    }

    /** SIGKILL. Returns when the process has ended. */
    public void kill() {
        awaitExit(process.destroyForcibly());
    }

    /** SIGSTOP. */
    public void freeze() {
        signal("STOP", process.pid());
    }

    /** SIGCONT. */
    public void thaw() {
        signal("CONT", process.pid());
    }

    /** Kills the node, and stops the database that it started. */
    @Override
    public void close() {
        if (process != null) {
            kill();
            process = null;
        }
        Path pidFile = dataDirectory().resolve("postgres/postmaster.pid");
        if (Files.exists(pidFile)) {
            ProcessHandle.of(Long.parseLong(read(pidFile).lines().findFirst().orElseThrow()))
                    .filter(server -> server.info().command().orElse("").startsWith(home.toString()))
                    .ifPresent(server -> {
                        server.destroy();
                        await().atMost(Duration.ofMinutes(1)).until(() -> Files.notExists(pidFile));
                    });
        }
    }

    public ProcessHandle process() {
        return process.toHandle();
    }

    /** All that it has printed since it was last started. */
    public String output() {
        return read(home.resolve("output.log"));
    }

    public Path dataDirectory() {
        return home.resolve(".holdpoint");
    }

    @Override
    public String url() {
        return "http://127.0.0.1:" + port;
    }

    @Override
    public String managementUrl() {
        return "http://127.0.0.1:" + managementPort;
    }

    @Override
    public String operatorKey() {
        String given = environment.get("HOLDPOINT_OPERATOR_KEY");
        return (given == null ? read(dataDirectory().resolve("operator.key")) : given).strip();
    }

    private Process spawn(Path output, String... arguments) {
        var command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(jvmOptions);
        command.addAll(List.of("-Duser.home=" + home, "-jar", jar.toString()));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.matches("(HOLDPOINT|SPRING|SERVER|MANAGEMENT)_.*"));
        builder.environment().putAll(environment);
        return start(builder);
    }

    private static void signal(String name, long pid) {
        if (awaitExit(start(new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid))) != 0) {
            throw new IllegalStateException("Could not send SIG" + name);
        }
    }

    private static Process start(ProcessBuilder builder) {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int awaitExit(Process running) {
        return running.onExit().orTimeout(3, TimeUnit.MINUTES).join().exitValue();
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
