package dev.holdpoint.operations;

import dev.holdpoint.tenancy.Secret;
import dev.holdpoint.vault.KeysetFile;
import dev.holdpoint.vault.SecretFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import org.springframework.core.env.Environment;

/** Where a service with no external database keeps its data and the secrets that it made for itself. */
record DataDirectory(Path path) {

    static DataDirectory of(Environment environment) {
        String home = System.getProperty("user.home");
        String named = environment.getProperty("holdpoint.data-dir", "").strip();
        // No shell expands the tilde in an env file or a unit file.
        Path path = named.isEmpty()
                ? Path.of(home, ".holdpoint")
                : Path.of(named.startsWith("~/") ? home + named.substring(1) : named);
        return new DataDirectory(path.toAbsolutePath().normalize());
    }

    void create() throws IOException {
        Files.createDirectories(path);
        var permissions = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        if (permissions != null) {
            permissions.setPermissions(PosixFilePermissions.fromString("rwx------"));
        }
    }

    Path operatorKeyFile() {
        return path.resolve("operator.key");
    }

    String operatorKey() throws IOException {
        return secret(operatorKeyFile(), "hpo_");
    }

    String databasePassword() throws IOException {
        return secret(path.resolve("postgres.password"), "");
    }

    Path database() {
        return path.resolve("postgres");
    }

    Path keysetFile() {
        return path.resolve("master.keyset");
    }

    /** Made only before the database is: a new keyset could open nothing in an old one. */
    Path keyset() {
        Path file = keysetFile();
        if (Files.notExists(file) && Files.notExists(database())) {
            new KeysetFile(file).create();
        }
        return file;
    }

    private static String secret(Path file, String prefix) throws IOException {
        if (Files.notExists(file)) {
            SecretFiles.write(file, Secret.generate(prefix).text());
        }
        return SecretFiles.read(file);
    }
}
