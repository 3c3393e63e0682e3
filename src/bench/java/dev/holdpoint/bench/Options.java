package dev.holdpoint.bench;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "src/bench/run", sortOptions = false, showDefaultValues = true, usageHelpWidth = 110)
final class Options {

    /** For logs and for PostgreSQL's data. */
    static final Path OUTPUT = Path.of("target", "bench").toAbsolutePath();

    @Parameters(paramLabel = "SCENARIO", showDefaultValue = Visibility.NEVER,
            description = "Any of ${COMPLETION-CANDIDATES}, in lower case too. By default all but the soak.")
    List<Scenario> scenarios = Scenario.usual();

    @Option(names = "--duration", paramLabel = "SECONDS", description = "The length of one run.")
    double duration = 5;

    @Option(names = "--warm-up", paramLabel = "SECONDS", description = "Load on a new JVM. Others get a quarter.")
    double warmUp = 60;

    @Option(names = "--runs", paramLabel = "N", description = "Runs of which the median is taken.")
    int runs = 3;

    @Option(names = "--callers", paramLabel = "N", split = ",", description = "Concurrent callers.")
    List<Integer> callers = List.of(64, 1);

    @Option(names = "--only", paramLabel = "REGEX", description = "Compare only the rows whose names contain this.")
    Pattern only = Pattern.compile(".*");

    @Option(names = "--jvm", paramLabel = "OPTION", description = "For Holdpoint's JVM, as in --jvm=-Xmx1g.")
    List<String> jvm = List.of();

    @Option(names = "--postgres", paramLabel = "NAME=VALUE", description = "A setting of PostgreSQL.")
    Map<String, String> postgres = Map.of();

    @Option(names = "--statements", description = "Print the costliest statements after each comparison.")
    boolean statements;

    @Option(names = "--workers", paramLabel = "N", description = "Processes of each Node and Python peer.")
    int workers = Runtime.getRuntime().availableProcessors();

    @Option(names = "--asks", paramLabel = "N", description = "held: in-band asks. There are twice as many long-polls.")
    int asks = 5_000;

    @Option(names = "--paused", paramLabel = "N", description = "memory: calls that stay paused. tables: that expire.")
    int paused = 10_000;

    @Option(names = "--tenants", paramLabel = "N", description = "scaling: tenants, against a tenth as many.")
    int tenants = 500;

    @Option(names = "--pending", paramLabel = "N", description = "tables: pending requests.")
    int pending = 1_000_000;

    @Option(names = "--events", paramLabel = "N", description = "tables: events.")
    int events = 10_000_000;

    @Option(names = "--calls", paramLabel = "N", description = "history: ended calls.")
    int calls = 2_000_000;

    @Option(names = "--soak", paramLabel = "SECONDS", description = "soak: its length.")
    double soak = 1800;

    @Option(names = {"-h", "--help"}, usageHelp = true, description = "Print this.")
    boolean help;

    int mostCallers() {
        return Collections.max(callers);
    }

    static Duration seconds(double seconds) {
        return Duration.ofMillis(Math.round(seconds * 1000));
    }
}
