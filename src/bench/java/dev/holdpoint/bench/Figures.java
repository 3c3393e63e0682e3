package dev.holdpoint.bench;

import dev.holdpoint.bench.Run.Counters;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The medians of a workload's runs. */
record Figures(String name, List<Run> runs) {

    /** The ratios are those of the first row to each row. */
    static void print(String title, List<Figures> rows) {
        var table = new Table("", "Per second", "Range", "First ÷ this", "p50 ms", "First ÷ this", "p99 ms", "µs own",
                "µs PostgreSQL", "µs server", "µs load", "Statements", "Commits", "KiB allocated");
        for (Figures row : rows) {
            Figures first = rows.getFirst();
            table.row(row.name, row.rate(), row.range(), first.rate() / row.rate(), row.millisAt(50),
                    first.millisAt(50) / row.millisAt(50), row.millisAt(99), row.each(Counters::contenderCpu),
                    row.each(Counters::postgresCpu), row.each(Counters::serverCpu), row.each(Counters::generatorCpu),
                    row.each(Counters::statements), row.each(Counters::commits),
                    row.each(Counters::allocatedBytes) / 1024);
        }
        table.print(title);
    }

    static <T> double median(List<T> samples, ToDoubleFunction<T> figure) {
        double[] sorted = samples.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    double rate() {
        return median(runs, run -> run.result().rate());
    }

    double millisAt(double percentile) {
        return median(runs, run -> run.result().millisAt(percentile));
    }

    double each(ToDoubleFunction<Counters> counter) {
        return median(runs, run -> run.perOperation(counter));
    }

    private String range() {
        DoubleSummaryStatistics rates = runs.stream().mapToDouble(run -> run.result().rate()).summaryStatistics();
        return Table.format(rates.getMin()) + "–" + Table.format(rates.getMax());
    }
}
