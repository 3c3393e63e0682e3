package dev.holdpoint.bench;

import dev.holdpoint.testing.TestTenant;
import java.util.List;

/** Steady mixed load, to see whether throughput, memory and the indexes of open work stay level. */
final class Soak {

    private static final int INTERVALS = 10;

    private Soak() {}

    static void run(Stage stage) throws Exception {
        Deployment holdpoint = stage.holdpoint();
        TestTenant tenant = holdpoint.newTenant();
        RestDoor rest = RestDoor.of(tenant);
        List<Operation> mix = List.of(rest.plain(), rest.cycle(), holdpoint.inBand(tenant).cycle());
        Workload workload = holdpoint.calling("Soak", turn -> mix.get(turn.number() % mix.size()).run(turn));
        double interval = stage.options().soak / INTERVALS;
        var table = new Table("Minute", "Per second", "p99 ms", "Live heap, MiB", "Resident, MiB", "Live indexes, MiB");
        try {
            for (int i = 1; i <= INTERVALS; i++) {
                Load.Result result = Run.of(stage, workload, stage.options().mostCallers(), Options.seconds(interval))
                        .result();
                double resident = Processes.residentMiB(holdpoint.node().process());
                table.row(i * interval / 60, result.rate(), result.millisAt(99), holdpoint.liveMiB(), resident,
                        liveIndexMiB(holdpoint));
                System.err.println("Soak " + i + " of " + INTERVALS + ": " + Table.format(result.rate()) + "/s");
            }
        } finally {
            table.print("Soak: plain calls, 2026 cycles and in-band cycles in turn");
        }
    }

    /** The partial indexes that hold only pending requests and calls that a node drives. */
    private static double liveIndexMiB(Deployment holdpoint) {
        return holdpoint.database().jdbc().sql("""
                select sum(pg_relation_size(indexrelid)) / 1048576.0 from pg_index
                where indrelid in ('call'::regclass, 'input_request'::regclass)
                and pg_get_expr(indpred, indrelid) ~ 'pending|node_id'""").query(Double.class).single();
    }
}
