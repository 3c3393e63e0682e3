package dev.holdpoint.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The peers that a scenario has started from {@code src/bench/peers}. */
final class Peers implements AutoCloseable {

    private final Stage stage;
    private final List<Program> started = new ArrayList<>();

    Peers(Stage stage) {
        this.stage = stage;
    }

    static String file(String name) {
        return Path.of("src/bench/peers").toAbsolutePath() + "/" + name;
    }

    static void install(String... groups) throws IOException, InterruptedException {
        for (String group : groups) {
            Program.run(file("install"), group);
        }
    }

    /** The environment tells each peer its port, its number of workers, the tool server and a new database. */
    Program start(String name, int port, Map<String, String> settings, List<String> command) throws IOException {
        var environment = new HashMap<>(settings);
        environment.putAll(Map.of("PORT", String.valueOf(port), "WORKERS", String.valueOf(stage.options().workers),
                "TOOL_SERVER", stage.toolServerUrl(), "NODE_ENV", "production"));
        environment.computeIfAbsent("DATABASE_URL", _ -> "postgresql:" + newDatabase());
        started.add(Program.start(name, port, environment, command.toArray(String[]::new)));
        return started.getLast();
    }

    /** Its URL, without a scheme. */
    String newDatabase() {
        return "//postgres:postgres@127.0.0.1:" + stage.postgres().port() + "/" + stage.postgres().newDatabase().name();
    }

    @Override
    public void close() {
        started.forEach(Program::close);
    }
}
