package dev.holdpoint.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** What Linux says about processes. */
final class Processes {

    /** The unit of the times in /proc/PID/stat is a hundredth of a second on every common architecture. */
    private static final long MICROS_PER_TICK = 10_000;

    private Processes() {}

    /** User and system time of a process and its descendants, also of those that have ended. */
    static long cpuMicros(ProcessHandle root) {
        return Stream.concat(Stream.of(root), root.descendants()).mapToLong(Processes::ticks).sum() * MICROS_PER_TICK;
    }

    static double residentMiB(ProcessHandle process) throws IOException {
        return Files.readAllLines(file(process, "status")).stream().filter(line -> line.startsWith("VmRSS:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", ""))).sum() / 1024.0;
    }

    private static long ticks(ProcessHandle process) {
        try {
            String stat = Files.readString(file(process, "stat"));
            // After the name come the state and ten other fields, then utime, stime, cutime and cstime.
            return Arrays.stream(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1), 11, 15)
                    .mapToLong(Long::parseLong).sum();
        } catch (IOException _) {
            // It has just ended, and its time has passed to its parent.
            return 0;
        }
    }

    private static Path file(ProcessHandle process, String name) {
        return Path.of("/proc", String.valueOf(process.pid()), name);
    }
}
