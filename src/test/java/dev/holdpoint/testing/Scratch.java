package dev.holdpoint.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.util.FileSystemUtils;

/** Directories that last until the JVM exits. */
public final class Scratch {

    private Scratch() {}

    public static Path directory() {
        try {
            Path directory = Files.createTempDirectory("holdpoint-test");
            AtExit.close(() -> FileSystemUtils.deleteRecursively(directory));
            return directory;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
