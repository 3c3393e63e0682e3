package dev.holdpoint.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.Ports;
import dev.holdpoint.testing.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A process of an outside peer. It gets an almost empty environment, since one peer has a tool that prints its own,
 * and it stays on loopback.
 */
public final class Peer implements AutoCloseable {

    public static final Path ROOT = Path.of("src", "interop").toAbsolutePath();

    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final Set<String> INSTALLED = ConcurrentHashMap.newKeySet();

    /** How a run that ends by itself went. */
    public record Exit(int status, String output) {}

    private final Path log = Scratch.directory().resolve("output.log");
    private final int port = Ports.free();
    private final ProcessBuilder builder;
    private Process process;

    private Peer(String folder, List<String> command, String... arguments) {
        builder = new ProcessBuilder(Stream.concat(command.stream(), Stream.of(arguments)).toList())
                .directory(ROOT.resolve(folder).toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
    }

    /** Node, in src/interop/node, with a script and its arguments. */
    public static Peer node(String... arguments) {
        return installed("node", List.of("node", "--import", "./loopback.js"), arguments);
    }

    /** The conformance suite's command line. */
    public static Peer conformance(String... arguments) {
        return node(Stream.concat(Stream.of("node_modules/@modelcontextprotocol/conformance/dist/index.js"),
                Stream.of(arguments)).toArray(String[]::new));
    }

    /** Python, in src/interop/python, with the packages that {@code <pins>.txt} names. */
    public static Peer python(String pins, String... arguments) {
        return installed("python", List.of(ROOT.resolve("python/.venv-" + pins + "/bin/python").toString()), arguments);
    }

    public static Peer go(String... arguments) {
        return installed("go", List.of(Path.of("target/interop/go-server").toAbsolutePath().toString()), arguments);
    }

    /** Java, in src/interop/jvm, with a source file and its arguments. */
    public static Peer java(String... arguments) {
        return installed("jvm", List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1", "--class-path", "@target/classpath"), arguments);
    }

    public Peer with(String variable, String value) {
        builder.environment().put(variable, value);
        return this;
    }

    /** Starts a server, or starts it again, and waits until it listens on the port that {@code PORT} gives it. */
    public Peer serve() {
        start();
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(50)).until(() -> !process.isAlive() || isListening());
        assertThat(process.isAlive()).as("a running peer, which said: %s", output()).isTrue();
        return this;
    }

    /** Runs to its end. */
    public Exit run() {
        return run(PATIENCE);
    }

    private Exit run(Duration limit) {
        start();
        try {
            return new Exit(process.onExit().orTimeout(limit.toSeconds(), TimeUnit.SECONDS).join().exitValue(),
                    output());
        } finally {
            close();
        }
    }

    public String url() {
        return "http://127.0.0.1:" + port + "/mcp";
    }

    public String output() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Kills it, and whatever it started. */
    @Override
    public void close() {
        if (process != null) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().onExit().join();
        }
    }

    private static synchronized Peer installed(String folder, List<String> command, String... arguments) {
        if (!INSTALLED.contains(folder)) {
            Exit install = new Peer(".", List.of("sh", "install", folder)).run(Duration.ofMinutes(10));
            assertThat(install.status()).as("src/interop/install %s, which said: %s", folder, install.output())
                    .isZero();
            INSTALLED.add(folder);
        }
        Peer peer = new Peer(folder, command, arguments);
        peer.builder.environment().keySet().retainAll(Set.of("PATH"));
        return peer.with("PORT", String.valueOf(peer.port));
    }

    private void start() {
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    }

    private boolean isListening() {
        try (Socket _ = new Socket(InetAddress.ofLiteral("127.0.0.1"), port)) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
