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
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A PostgreSQL of our own. The library's defaults are for tests and would lose or expose data, so each is replaced. */
final class EmbeddedDatabase implements Closeable {

    static final String USER = "postgres";

    private static final Logger logger = LoggerFactory.getLogger(EmbeddedDatabase.class);
    private static final Map<String, String> SETTINGS = Map.of("fsync", "on", "synchronous_commit", "on",
            "listen_addresses", "127.0.0.1", "unix_socket_directories", "", "max_connections", "100",
            "log_checkpoints", "off", "timezone", "UTC");

    private final DataDirectory directory;
    private final PidFile pidFile;
    private final FileChannel lock;
    private final Redirect log;
    private final EmbeddedPostgres postgres;
    private final ScheduledExecutorService watch = Executors
            .newSingleThreadScheduledExecutor(Thread.ofVirtual().name("embedded-database").factory());
    private boolean down;

    EmbeddedDatabase(DataDirectory directory) throws IOException {
        this.directory = directory;
        this.pidFile = new PidFile(directory);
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
        return new PidFile(directory).port().map(EmbeddedDatabase::url);
    }

    String url() {
        return url(postgres.getPort());
    }

    /** From now on, a server that exits is started again on its port, where the pool will find it. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void keepRunning() throws IOException {
        // A system that does not tell what a process runs would make a live server look dead.
        if (pidFile.namesLiveServer()) {
            watch.scheduleWithFixedDelay(this::revive, 2, 2, TimeUnit.SECONDS);
        }
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            watch.close();
            postgres.close();
        }
    }

    @SuppressWarnings("UnnecessaryMethodReference")
    private EmbeddedPostgres start(String password) throws IOException {
        EmbeddedPostgres.Builder builder = EmbeddedPostgres.builder();
        SETTINGS.forEach(builder::setServerConfig);
        return builder.setDataDirectory(directory.database()).setCleanDataDirectory(false)
                .setOverrideWorkingDirectory(binaries(directory).toFile())
                // The library remembers one unpacked directory for each resolver.
                .setPgBinaryResolver(DefaultPostgresBinaryResolver.INSTANCE::getPgBinary)
                // Its own hook would stop the database while calls still drain.
                .setRegisterShutdownHook(false).setPGStartupWait(Duration.ofMinutes(2))
                .setOutputRedirector(log).setErrorRedirector(log).setLocaleConfig("locale", "C")
                .setConnectConfig("password", password).setDataDirectoryCustomizer(_ -> prepare(password)).start();
    }

    private void prepare(String password) {
        Path data = directory.database();
        try {
            // We hold the directory's lock, so a server that runs there has outlived a killed JVM.
            if (runningUrl(directory).isPresent()) {
                run("", "pg_ctl", "stop", "-D", data.toString(), "-m", "fast", "-w");
            }
            pidFile.deleteIfStale();
            run("alter role " + USER + " password '" + password.replace("'", "''") + "'\n", "postgres", "--single",
                    "-D",
                    data.toString(), "-c", "exit_on_error=on", "-c", "log_min_error_statement=panic", "postgres");
            Files.writeString(data.resolve("pg_hba.conf"), "host all all 127.0.0.1/32 scram-sha-256\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void revive() {
        try {
            if (!pidFile.namesLiveServer()) {
                if (!down) {
                    logger.error("The embedded PostgreSQL has exited, and is started again until it runs. See {}",
                            logFile());
                }
                down = true;
                pidFile.deleteIfStale();
                var options = new StringBuilder("-p " + postgres.getPort());
                SETTINGS.forEach((name, value) -> options.append(" -c ").append(name).append('=').append(value));
                run("", "pg_ctl", "start", "-D", directory.database().toString(), "-o", options.toString(), "-w");
            }
            if (down) {
                logger.info("The embedded PostgreSQL runs again");
            }
            down = false;
        } catch (IOException | RuntimeException e) {
            logger.debug("The embedded PostgreSQL was not started again", e);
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
