package dev.holdpoint.bench;

import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A server other than Holdpoint, as a child process. */
record Program(Process process, int port, boolean isJvm) implements Contender {

    static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** Returns when it answers a request. It runs in the output folder, and logs to a file of its name there. */
    static Program start(String name, int port, Map<String, String> environment, String... command) throws IOException {
        File log = Options.OUTPUT.resolve(name + ".log").toFile();
        var builder = new ProcessBuilder(command).directory(Options.OUTPUT.toFile()).redirectErrorStream(true)
                .redirectOutput(log);
        builder.environment().putAll(environment);
        var program = new Program(builder.start(), port, command[0].equals(JAVA));
        Runtime.getRuntime().addShutdownHook(new Thread(program::close));
        await(name + "; see " + log).atMost(Duration.ofMinutes(5))
                .failFast(name + " has ended; see " + log, () -> !program.process.isAlive())
                .ignoreExceptionsInstanceOf(IOException.class).until(program::answers);
        return program;
    }

    /** Runs a command to its end, with its output among the progress messages. */
    static void run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        process.getInputStream().transferTo(System.err);
        if (process.waitFor() != 0) {
            throw new IOException("This failed: " + String.join(" ", command));
        }
    }

    @Override
    public List<Integer> ports() {
        return List.of(port);
    }

    @Override
    public List<ProcessHandle> processes() {
        return List.of(process.toHandle());
    }

    @Override
    public void close() {
        if (process.isAlive()) {
            Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList()
                    .forEach(ProcessHandle::destroyForcibly);
        }
    }

    private boolean answers() throws IOException {
        try (HttpConnection http = connect()) {
            return http.get("/health", "").status() < 500;
        }
    }
}
