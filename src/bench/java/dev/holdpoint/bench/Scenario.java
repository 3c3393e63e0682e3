package dev.holdpoint.bench;

import java.util.Arrays;
import java.util.List;

/** What can be named on the command line, in the order of a full run. */
enum Scenario {
    REST, POLLS, PAYLOAD, PEERS, MCP, RESPONSES, NODES, EVENTS, SCALING, BREADTH, MEMORY, HELD, START, TABLES, HISTORY,
    SOAK;

    static List<Scenario> usual() {
        return Arrays.stream(values()).filter(scenario -> scenario != SOAK).toList();
    }

    void run(Stage stage) throws Exception {
        switch (this) {
            case REST -> Rest.calls(stage);
            case POLLS -> Rest.polls(stage);
            case PAYLOAD -> Rest.payload(stage);
            case PEERS -> DurablePeers.run(stage);
            case MCP -> Gateways.run(stage);
            case RESPONSES -> ResponsesDoor.run(stage);
            case NODES -> Nodes.run(stage);
            case EVENTS -> Events.run(stage);
            case SCALING -> Scaling.run(stage);
            case BREADTH -> Breadth.run(stage);
            case MEMORY -> Memory.pausedCalls(stage);
            case HELD -> Memory.heldConnections(stage);
            case START -> Starts.run(stage);
            case TABLES -> LargeTables.run(stage);
            case HISTORY -> History.run(stage);
            case SOAK -> Soak.run(stage);
        }
    }
}
