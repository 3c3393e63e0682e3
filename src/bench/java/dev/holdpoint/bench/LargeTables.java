package dev.holdpoint.bench;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Lists, answers and the sweep on one node: first on empty tables, then on large ones of the same tenant. */
final class LargeTables {

    private static final int PAGE = 100;

    private final Stage stage;
    private final Deployment holdpoint;
    private final JdbcClient jdbc;
    private final RestDoor rest;
    private final List<Workload> workloads;

    private LargeTables(Stage stage, Deployment holdpoint) {
        this.stage = stage;
        this.holdpoint = holdpoint;
        jdbc = holdpoint.database().jdbc();
        rest = RestDoor.of(holdpoint.newTenant());
        workloads = List.of(
                holdpoint.reading("List a subject's inbox", rest.list("/input-requests?subject=real-0", "requests", 1)),
                holdpoint.reading("List the oldest " + PAGE, rest.list("/input-requests", "requests", PAGE)),
                holdpoint.calling("Ask and answer", rest.cycle()));
    }

    static void run(Stage stage) throws Exception {
        Options options = stage.options();
        // The copies alone would reach the tenant's default limit.
        try (Deployment holdpoint = stage.deploy(stage.postgres().newDatabase(),
                "-Dholdpoint.limits.pending-requests=" + (options.pending + 1_000_000))) {
            new LargeTables(stage, holdpoint).print();
        }
    }

    private void print() throws Exception {
        Options options = stage.options();
        startAfresh();
        stage.comparisons().warmUp(holdpoint, workloads.stream().map(Workload::operation).toArray(Operation[]::new));
        sweep();
        startAfresh();
        Map<String, Double> empty = rates();
        startAfresh();
        fill(options.pending, options.events);
        Map<String, Double> large = rates();

        var table = new Table("Per second", "Empty", "Large", "Empty ÷ large");
        empty.forEach((name, rate) -> table.row(name, rate, large.get(name), rate / large.get(name)));
        table.print(Table.format(options.pending) + " pending requests and " + Table.format(options.events)
                + " events, " + options.mostCallers() + " callers");
    }

    /** Leaves one page of real requests. They are the oldest, so that no list has to open a copy. */
    private void startAfresh() throws Exception {
        jdbc.sql("truncate call, input_request, event cascade").update();
        holdpoint.load(1, turn -> rest.pause(turn.as("real-" + turn.number()), 1)).times(PAGE);
    }

    private Map<String, Double> rates() throws Exception {
        var rates = new LinkedHashMap<String, Double>();
        stage.comparisons().measure(stage.options().mostCallers(), workloads)
                .forEach(figures -> rates.put(figures.name(), figures.rate()));
        if (stage.options().statements) {
            stage.postgres().printCostliestStatements();
        }
        rates.put("Expire", sweep());
        return rates;
    }

    /** Makes requests due all at once, and returns how many a second expire from the first to the last. */
    private double sweep() throws Exception {
        int count = stage.options().paused;
        String subject = "expiring-" + UUID.randomUUID();
        String theirs = " where tenant_id = (select id from tenant) and subject = ? and status = ";
        holdpoint.load(Load.MANY, turn -> rest.pause(turn.as(subject), 1)).times(count);
        jdbc.sql("update input_request set expires_at = now(), due_at = now()" + theirs + "'pending'").param(subject)
                .update();
        await().atMost(Duration.ofMinutes(5)).pollInterval(Duration.ofMillis(500)).until(() -> count == jdbc
                .sql("select count(*) from call" + theirs + "'expired'").param(subject).query(Integer.class).single());
        return count / jdbc.sql("select extract(epoch from max(updated_at) - min(updated_at)) from call" + theirs
                + "'expired'").param(subject).query(Double.class).single();
    }

    /** Ten requests to a subject. */
    private void fill(int pending, int events) {
        System.err.println("Filling the tables");
        jdbc.sql("""
                create table copy as select uuidv7() as call_id, uuidv7() as request_id, 'copy-' || n / 10 as subject
                from generate_series(1, %d) n""".formatted(pending)).update();
        var copies = new Copies(jdbc);
        copies.add("call", "copy n", Map.of("id", "n.call_id", "request_id", "n.request_id", "subject", "n.subject"));
        copies.add("input_request", "copy n",
                Map.of("id", "n.request_id", "call_id", "n.call_id", "subject", "n.subject"));
        copies.add("event", "generate_series(1, " + events + ") n",
                Map.of("id", "uuidv7()", "call_id", "uuidv7()", "subject", "'copy-' || n / 100"));
        jdbc.sql("drop table copy").update();
        copies.settle();
    }
}
