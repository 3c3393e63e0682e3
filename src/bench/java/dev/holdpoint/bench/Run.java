package dev.holdpoint.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.function.ToDoubleFunction;

/** One measured run of a workload, with the counters of all processes before and after it. */
record Run(Load.Result result, Counters before, Counters after) {

    /** Processor times are in microseconds. */
    record Counters(long contenderCpu, long postgresCpu, long serverCpu, long generatorCpu, long statements,
            long commits, double allocatedBytes, long effects) {

        static Counters read(Stage stage, Contender contender) throws IOException {
            Postgres postgres = stage.postgres();
            return new Counters(contender.processes().stream().mapToLong(Processes::cpuMicros).sum(),
                    Processes.cpuMicros(postgres.process()),
                    Processes.cpuMicros(stage.toolServer().process().toHandle()),
                    ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos() / 1000,
                    postgres.statements(), postgres.commits(), contender.allocatedBytes(), stage.counted("effects"));
        }
    }

    static Run of(Stage stage, Workload workload, int callers, Duration duration) throws Exception {
        Counters before = Counters.read(stage, workload.contender());
        Load.Result result = workload.load(callers).lasting(duration);
        Counters after = Counters.read(stage, workload.contender());
        Checks.count("tool runs for " + workload.name(), result.count() * workload.effects(),
                after.effects - before.effects);
        return new Run(result, before, after);
    }

    double perOperation(ToDoubleFunction<Counters> counter) {
        return (counter.applyAsDouble(after) - counter.applyAsDouble(before)) / result.count();
    }
}
