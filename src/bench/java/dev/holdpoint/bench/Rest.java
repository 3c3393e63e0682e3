package dev.holdpoint.bench;

import dev.holdpoint.testing.TestTenant;
import java.util.List;

/** Holdpoint alone, through its REST API. */
final class Rest {

    private Rest() {}

    static void calls(Stage stage) throws Exception {
        Deployment holdpoint = stage.holdpoint();
        TestTenant tenant = holdpoint.newTenant();
        RestDoor rest = RestDoor.of(tenant);
        stage.comparisons().print("REST", List.of(
                holdpoint.calling("2026 cycle", rest.cycle()),
                holdpoint.calling("In-band cycle", holdpoint.inBand(tenant).cycle()),
                holdpoint.calling("Plain call", rest.plain())));
    }

    static void polls(Stage stage) throws Exception {
        Deployment holdpoint = stage.holdpoint();
        int callers = stage.options().mostCallers();
        RestDoor empty = RestDoor.of(holdpoint.newTenant());
        RestDoor waiting = RestDoor.of(holdpoint.newTenant());
        holdpoint.load(1, turn -> waiting.pause(turn.as("user-" + turn.number()), 1)).times(callers);
        stage.comparisons().print("Unchanged polls", callers, List.of(
                holdpoint.reading("304, one request pending", waiting.unchangedPoll()),
                holdpoint.reading("304, empty inbox", empty.unchangedPoll()),
                holdpoint.calling("Plain call", empty.plain())));
    }

    static void payload(Stage stage) throws Exception {
        Deployment holdpoint = stage.holdpoint();
        List<Workload> large = List
                .of(holdpoint.calling("1 MiB each way", RestDoor.of(holdpoint.newTenant()).plain(1 << 20)));
        stage.comparisons().print("A large argument and result", 1, large);
        stage.comparisons().print("A large argument and result", 8, large);
    }
}
