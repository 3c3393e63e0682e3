package dev.holdpoint.bench;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import picocli.CommandLine;

/** Runs scenarios. Tables go to standard output, and progress to standard error. */
final class Bench {

    private Bench() {}

    public static void main(String[] arguments) {
        var options = new Options();
        System.exit(new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true).setExecutionStrategy(
                parsed -> CommandLine.printHelpIfRequested(parsed) || run(options) ? 0 : 1).execute(arguments));
    }

    private static boolean run(Options options) {
        LoggingSystem.get(Bench.class.getClassLoader()).setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.WARN);
        try (var stage = new Stage(options)) {
            describe(stage);
            return options.scenarios.stream().filter(scenario -> !passes(scenario, stage)).toList().isEmpty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean passes(Scenario scenario, Stage stage) {
        Instant start = Instant.now();
        try {
            scenario.run(stage);
            return true;
        } catch (Exception | AssertionError e) {
            System.out.println("**" + scenario + " failed:** " + e + "\n");
            e.printStackTrace(System.err);
            return false;
        } finally {
            System.err.println(scenario + " took " + Duration.between(start, Instant.now()).toSeconds() + " s");
        }
    }

    private static void describe(Stage stage) {
        Options options = stage.options();
        var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        System.out.printf("%d cores, %d GiB, load average %.1f, Java %s %s, PostgreSQL %s with fsync %s %s.%n",
                system.getAvailableProcessors(), Math.round(system.getTotalMemorySize() / (double) (1 << 30)),
                system.getSystemLoadAverage(), Runtime.version(), options.jvm,
                stage.postgres().setting("server_version"), stage.postgres().setting("fsync"), options.postgres);
        System.out.printf("Medians of %d runs of %s s, after %s s of warm-up.%n%n", options.runs, options.duration,
                options.warmUp);
    }
}
