package dev.holdpoint.bench;

import dev.holdpoint.testing.Ports;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Holdpoint against libraries that also store a pause in PostgreSQL. Each peer has a database of its own. */
final class DurablePeers {

    private DurablePeers() {}

    static void run(Stage stage) throws Exception {
        var commands = new LinkedHashMap<String, List<String>>();
        commands.put("LangGraph", List.of("node", Peers.file("node/langgraph.js")));
        commands.put("DBOS TypeScript", List.of("node", Peers.file("node/dbos.js")));
        commands.put("DBOS Java", List.of(Program.JAVA, "-cp",
                Peers.file("java/target/dependency/*") + File.pathSeparator
                        + Path.of("target/test-classes").toAbsolutePath(),
                Peers.file("java/DbosPeer.java")));
        commands.keySet().removeIf(name -> !stage.comparisons().isWanted(name));
        Peers.install("node", "java");

        Deployment holdpoint = stage.holdpoint();
        RestDoor rest = RestDoor.of(holdpoint.newTenant());
        var cycles = new ArrayList<>(List.of(holdpoint.calling("Holdpoint", rest.cycle())));
        var calls = new ArrayList<>(List.of(holdpoint.calling("Holdpoint", rest.plain())));
        try (var peers = new Peers(stage)) {
            for (Map.Entry<String, List<String>> command : commands.entrySet()) {
                Program peer = peers.start(command.getKey(), Ports.free(), Map.of(), command.getValue());
                stage.comparisons().warmUp(peer, RestDoor.OF_PEER.plain(), RestDoor.OF_PEER.cycle());
                cycles.add(peer.calling(command.getKey(), RestDoor.OF_PEER.cycle()));
                calls.add(peer.calling(command.getKey(), RestDoor.OF_PEER.plain()));
            }
            stage.comparisons().print("Cycles against durable peers", cycles);
            stage.comparisons().print("Plain calls against durable peers", stage.options().mostCallers(), calls);
        }
    }
}
