package dev.holdpoint.bench;

import dev.holdpoint.bench.Run.Counters;
import dev.holdpoint.testing.TestTenant;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/** What ten times the payload, tools, fields or tenants costs one caller. */
final class Scaling {

    private static final int PAYLOAD = 100 * 1024;
    private static final int TOOLS = 100;
    private static final int FIELDS = 10;

    private final Stage stage;
    private final Deployment holdpoint;
    private final Table table = new Table("", "p50 ms", "At ten times", "Ratio", "KiB allocated", "At ten times",
            "Ratio");

    private Scaling(Stage stage) throws Exception {
        this.stage = stage;
        this.holdpoint = stage.holdpoint();
    }

    static void run(Stage stage) throws Exception {
        new Scaling(stage).print();
    }

    private void print() throws Exception {
        TestTenant tenant = holdpoint.newTenant();
        RestDoor rest = RestDoor.of(tenant);
        compare("Plain call of 100 KiB", 1, rest.plain(PAYLOAD), rest.plain(10 * PAYLOAD));
        compare("List of " + TOOLS + " tools", 0, toolList(tenant, TOOLS), toolList(tenant, 10 * TOOLS));
        compare("Cycle with " + FIELDS + " fields", 1, rest.cycle(FIELDS), rest.cycle(10 * FIELDS));

        int many = stage.options().tenants;
        double before = holdpoint.liveMiB();
        List<Operation> tenants = IntStream.range(0, many).boxed()
                .gather(Gatherers.mapConcurrent(4, _ -> RestDoor.of(holdpoint.newTenant()).plain())).toList();
        holdpoint.load(4, inTurn(tenants)).times(many);
        double held = (holdpoint.liveMiB() - before) * 1024 / many;
        compare("Plain calls of " + many / 10 + " tenants", 1, inTurn(tenants.subList(0, many / 10)), inTurn(tenants));

        table.print("Ten times the input, 1 caller");
        System.out.println("Each active tenant holds " + Table.format(held) + " KiB of heap.\n");
    }

    private void compare(String name, int effects, Operation small, Operation large) throws Exception {
        List<Figures> both = stage.comparisons().measure(1, List.of(new Workload(name, holdpoint, effects, small),
                new Workload(name + ", ten times", holdpoint, effects, large)));
        List<Double> millis = both.stream().map(figures -> figures.millisAt(50)).toList();
        List<Double> kib = both.stream().map(figures -> figures.each(Counters::allocatedBytes) / 1024).toList();
        table.row(name, millis.get(0), millis.get(1), millis.get(1) / millis.get(0), kib.get(0), kib.get(1),
                kib.get(1) / kib.get(0));
    }

    private Operation toolList(TestTenant tenant, int tools) {
        holdpoint.register(tenant, "tools-" + tools, "/mcp/" + tools, "auto");
        return RestDoor.of(tenant).list("/endpoints/tools-" + tools + "/tools", "tools", tools);
    }

    private static Operation inTurn(List<Operation> operations) {
        return turn -> operations.get(turn.number() % operations.size()).run(turn);
    }
}
