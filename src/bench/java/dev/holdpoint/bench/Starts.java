package dev.holdpoint.bench;

import dev.holdpoint.testing.JarNode;
import dev.holdpoint.testing.Scratch;
import dev.holdpoint.testing.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;

/** How soon a node is ready on a database that it has used before, and how much memory it then holds. */
final class Starts {

    private static final Duration IDLE = Duration.ofSeconds(2);

    private record Start(double seconds, double residentMiB) {}

    private Starts() {}

    static void run(Stage stage) throws Exception {
        TestDatabase database = stage.postgres().newDatabase();
        Path unpacked = Scratch.directory();
        Program.run(Program.JAVA, "-Djarmode=tools", "-jar", JarNode.JAR.toString(), "extract", "--destination",
                unpacked.toString());
        Path jar = unpacked.resolve(JarNode.JAR.getFileName());
        Path cache = unpacked.resolve("holdpoint.aot");
        // This run also creates the tables.
        JarNode.Exit training = stage.configure(JarNode.on(database).withJar(jar), "-XX:AOTCacheOutput=" + cache,
                "-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTAdapterCaching", "-Dspring.context.exit=onRefresh").run();
        if (training.status() != 0) {
            throw new IllegalStateException("The AOT cache was not made: " + training.output());
        }

        var table = new Table("", "Seconds until ready", "Resident when idle, MiB");
        addRow(stage, table, "The jar", stage.configure(JarNode.on(database)));
        addRow(stage, table, "Unpacked, with the AOT cache",
                stage.configure(JarNode.on(database).withJar(jar), "-XX:AOTCache=" + cache, "-XX:AOTMode=on"));
        JarNode standalone = stage.configure(JarNode.standalone());
        standalone.start().stop();
        addRow(stage, table, "The jar, starting its embedded database", standalone);
        table.print("Warm start");
    }

    private static void addRow(Stage stage, Table table, String name, JarNode node) throws Exception {
        var starts = new ArrayList<Start>();
        try (node) {
            for (int run = 0; run < stage.options().runs; run++) {
                long launched = System.nanoTime();
                node.start();
                double seconds = (System.nanoTime() - launched) / 1e9;
                node.actuator().get("/health/readiness").expect(200);
                Thread.sleep(IDLE);
                starts.add(new Start(seconds, Processes.residentMiB(node.process())));
                node.stop();
            }
        }
        table.row(name, Figures.median(starts, Start::seconds), Figures.median(starts, Start::residentMiB));
    }
}
