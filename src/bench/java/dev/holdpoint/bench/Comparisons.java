package dev.holdpoint.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Measures workloads in turns, so that a change in the machine's speed falls on all alike. */
final class Comparisons {

    private static final int WARM_UP_ROUNDS = 3;

    private final Stage stage;
    private final Set<Workload> rehearsed = new HashSet<>();

    Comparisons(Stage stage) {
        this.stage = stage;
    }

    /** The operations take turns, so that the compiler sees them all before it settles. */
    void warmUp(Contender contender, Operation... operations) throws Exception {
        Duration total = Options.seconds(stage.options().warmUp / (contender.isJvm() ? 1 : 4));
        System.err.println("Warming up for " + total.toSeconds() + " s");
        for (int round = 0; round < WARM_UP_ROUNDS; round++) {
            // The first look at a JVM's counters loads classes in it, which undoes much of what was compiled.
            Run.Counters.read(stage, contender);
            for (Operation operation : operations) {
                contender.load(stage.options().mostCallers(), operation)
                        .lasting(total.dividedBy(WARM_UP_ROUNDS).dividedBy(operations.length));
            }
        }
    }

    /** Prints a table for each number of callers on the command line. */
    void print(String title, List<Workload> workloads) throws Exception {
        for (int callers : stage.options().callers) {
            print(title, callers, workloads);
        }
    }

    void print(String title, int callers, List<Workload> workloads) throws Exception {
        List<Figures> rows = measure(callers, workloads.stream().filter(row -> isWanted(row.name())).toList());
        if (!rows.isEmpty()) {
            Figures.print(title + ", " + callers + (callers == 1 ? " caller" : " callers"), rows);
            if (stage.options().statements) {
                stage.postgres().printCostliestStatements();
            }
        }
    }

    boolean isWanted(String name) {
        return stage.options().only.matcher(name).find();
    }

    /** A workload's first run is never counted. */
    List<Figures> measure(int callers, List<Workload> workloads) throws Exception {
        for (Workload workload : workloads) {
            if (rehearsed.add(workload)) {
                run(workload, callers);
            }
        }
        stage.postgres().forgetStatements();
        List<Figures> rows = workloads.stream().map(workload -> new Figures(workload.name(), new ArrayList<>()))
                .toList();
        for (int round = 0; round < stage.options().runs; round++) {
            for (int i = 0; i < workloads.size(); i++) {
                rows.get(i).runs().add(run(workloads.get(i), callers));
            }
        }
        return rows;
    }

    private Run run(Workload workload, int callers) throws Exception {
        System.err.print(workload.name() + " at " + callers + ": ");
        Run run = Run.of(stage, workload, callers, Options.seconds(stage.options().duration));
        System.err.println(Table.format(run.result().rate()) + "/s");
        return run;
    }
}
