package dev.holdpoint.operations;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** PostgreSQL's {@code postmaster.pid}. Its lines are the process id, the data directory, the start time and the port. */
record PidFile(DataDirectory directory) {

    /** The port of the directory's own server. In a copied directory the id is that of the original's. */
    Optional<Integer> port() throws IOException {
        List<String> lines = lines();
        if (lines.size() < 4) {
            return Optional.empty();
        }
        Path ours = directory.path().toRealPath();
        return program(lines).filter(program -> program.startsWith(ours)).map(_ -> Integer.parseInt(lines.get(3)));
    }

    /** Any PostgreSQL counts, since somebody may have started their own on the directory. */
    boolean namesLiveServer() throws IOException {
        return program(lines()).filter(program -> String.valueOf(program.getFileName()).startsWith("postgres"))
                .isPresent();
    }

    /** After a crash the id may be another program's or a thread's, which PostgreSQL would take for a server. */
    void deleteIfStale() throws IOException {
        if (!namesLiveServer()) {
            Files.deleteIfExists(path());
        }
    }

    /** A server in single-user mode writes its id with a minus. */
    private static Optional<Path> program(List<String> lines) {
        return lines.stream().findFirst().filter(id -> id.matches("-?\\d{1,10}"))
                .flatMap(id -> ProcessHandle.of(Long.parseLong(id.replace("-", ""))))
                .flatMap(process -> process.info().command()).map(Path::of);
    }

    private List<String> lines() throws IOException {
        try {
            return Files.readAllLines(path(), ISO_8859_1);
        } catch (NoSuchFileException _) {
            return List.of();
        }
    }

    private Path path() {
        return directory.database().resolve("postmaster.pid");
    }
}
