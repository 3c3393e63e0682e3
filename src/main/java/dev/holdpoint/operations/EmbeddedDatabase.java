package dev.holdpoint.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.zonky.test.db.postgres.embedded.DefaultPostgresBinaryResolver;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import io.zonky.test.db.postgres.util.LinuxUtils;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A PostgreSQL of our own. The library's defaults are for tests and would lose or expose data, so each is replaced. */
final class EmbeddedDatabase implements Closeable {

    static final String USER = "postgres";

    private final DataDirectory directory;
    private final FileChannel lock;
    private final Redirect log;
    private final EmbeddedPostgres postgres;

    EmbeddedDatabase(DataDirectory directory) throws IOException {
        this.directory = directory;
        this.log = Redirect.appendTo(logFile().toFile());
        this.lock = FileChannel.open(directory.path().resolve("lock"), CREATE, WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new Refusal("Another Holdpoint is using " + directory.path() + ". Stop it, or set HOLDPOINT_DATA_DIR."
                    + " Several nodes need an external database.");
        }
        try {
            this.postgres = start(directory.databasePassword());
        } catch (IOException | UncheckedIOException | IllegalStateException e) {
            lock.close();
            throw new Refusal("The embedded PostgreSQL did not start (" + e.getMessage() + "). See " + logFile()
                    + ", or set SPRING_DATASOURCE_URL to use an external one.");
        }
    }

    /** The address of the directory's server, if some process has it running. */
    static Optional<String> runningUrl(DataDirectory directory) throws IOException {
        Path file = directory.database().resolve("postmaster.pid");
        // Its lines are the process id, the data directory, the start time and the port.
        List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
        if (lines.size() < 4) {
            return Optional.empty();
        }
        // After a reboot the id may be another program's, and in a copied directory it is the original's server.
        Path ours = directory.path().toRealPath();
        return ProcessHandle.of(Long.parseLong(lines.getFirst())).flatMap(process -> process.info().command())
                .filter(command -> Path.of(command).startsWith(ours))
                .map(_ -> url(Integer.parseInt(lines.get(3))));
    }

    String url() {
        return url(postgres.getPort());
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            postgres.close();
        }
    }

    @SuppressWarnings("UnnecessaryMethodReference")
    private EmbeddedPostgres start(String password) throws IOException {
        return EmbeddedPostgres.builder().setDataDirectory(directory.database()).setCleanDataDirectory(false)
                .setOverrideWorkingDirectory(binaries(directory).toFile())
                // The library remembers one unpacked directory for each resolver.
                .setPgBinaryResolver(DefaultPostgresBinaryResolver.INSTANCE::getPgBinary)
                // Its own hook would stop the database while calls still drain.
                .setRegisterShutdownHook(false).setPGStartupWait(Duration.ofMinutes(2))
                .setOutputRedirector(log).setErrorRedirector(log).setLocaleConfig("locale", "C")
                .setServerConfig("fsync", "on").setServerConfig("synchronous_commit", "on")
                .setServerConfig("listen_addresses", "127.0.0.1").setServerConfig("unix_socket_directories", "")
                .setServerConfig("max_connections", "100").setServerConfig("log_checkpoints", "off")
                .setConnectConfig("password", password).setDataDirectoryCustomizer(_ -> prepare(password)).start();
    }

    private void prepare(String password) {
        Path data = directory.database();
        try {
            // We hold the directory's lock, so a server that runs there has outlived a killed JVM.
            if (runningUrl(directory).isPresent()) {
                run("", "pg_ctl", "stop", "-D", data.toString(), "-m", "fast", "-w");
            }
            run("alter role " + USER + " password '" + password.replace("'", "''") + "'\n", "postgres", "--single",
                    "-D",
                    data.toString(), "-c", "exit_on_error=on", "-c", "log_min_error_statement=panic", "postgres");
            Files.writeString(data.resolve("pg_hba.conf"), "host all all 127.0.0.1/32 scram-sha-256\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void run(String input, String program, String... arguments) throws IOException {
        // PostgreSQL refuses to run as root, so the library puts it in a user namespace. We do the same.
        var command = new ArrayList<String>(LinuxUtils.isUnshareAvailable() ? List.of("unshare", "-U") : List.of());
        command.add(newestBinaries().resolve("bin").resolve(program).toString());
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log).start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(program + " failed");
        }
    }

    private Path newestBinaries() throws IOException {
        try (Stream<Path> unpacked = Files.list(binaries(directory))) {
            return unpacked.map(Path::toFile).max(Comparator.comparingLong(File::lastModified)).orElseThrow().toPath();
        }
    }

    private Path logFile() {
        return directory.path().resolve("postgres.log");
    }

    private static Path binaries(DataDirectory directory) {
        return directory.path().resolve("bin");
    }

    private static String url(int port) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }
}
