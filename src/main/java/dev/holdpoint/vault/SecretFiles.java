package dev.holdpoint.vault;

import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** Small files that hold a secret. */
public final class SecretFiles {

    private SecretFiles() {}

    /** The text, without what an editor may have put around it. */
    public static String read(Path file) throws IOException {
        return trim(Files.readString(file));
    }

    /** Drops the byte-order mark and line end that a pasted or saved secret often has. */
    public static String trim(String secret) {
        return secret.replace("\uFEFF", "").strip();
    }

    /** The file is for its owner only, as every temporary file is, and appears whole or not at all. */
    public static void write(Path file, String text) throws IOException {
        Path draft = Files.createTempFile(Objects.requireNonNull(file.toAbsolutePath().getParent()), ".secret", null);
        Files.writeString(draft, text + "\n", WRITE, SYNC);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
