package dev.holdpoint.bench;

import dev.holdpoint.testing.TestTenant;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Every search and chore of one instance: first with a short history, then with a long one. */
final class History {

    private static final int PAGE = 100;
    private static final int EVENTS_OF_A_CYCLE = 4;

    private final Stage stage;
    private final Deployment holdpoint;
    private final TestTenant tenant;
    private final RestDoor rest;
    private final JdbcClient jdbc;
    private final Map<String, Operation> operations = new LinkedHashMap<>();

    History(Stage stage, Deployment holdpoint) throws Exception {
        this.stage = stage;
        this.holdpoint = holdpoint;
        tenant = holdpoint.newTenant();
        rest = RestDoor.of(tenant);
        jdbc = holdpoint.database().jdbc();
        holdpoint.load(1, turn -> rest.cycle().run(turn.as("real-" + turn.number()))).times(PAGE);
        holdpoint.load(1, turn -> rest.pause(turn.as("waiting"), 1)).times(1);
        addLists(jdbc.sql("select id from call order by id limit 1").query(UUID.class).single());
        addChores();
    }

    static void run(Stage stage) throws Exception {
        try (Deployment holdpoint = stage.deploy(stage.postgres().newDatabase())) {
            new History(stage, holdpoint).print();
        }
    }

    /** A filter that matches little or nothing is the hard case, since no page fills up early. */
    private void addLists(UUID call) {
        list("/calls", PAGE);
        list("/calls?subject=real-0", 1);
        list("/calls?conversation=rare", 0);
        list("/calls?status=input_required", 1);
        list("/calls?status=working", 0);
        list("/calls?status=failed", 0);
        list("/calls?status=expired", 0);
        list("/calls?tool=rare", 0);
        list("/calls?endpoint=rare", 0);
        list("/input-requests", 1);
        list("/input-requests?reference=rare", 0);
        list("/input-requests?status=all", PAGE);
        list("/input-requests?status=all&subject=real-0", 1);
        list("/input-requests?status=all&conversation=rare", 0);
        list("/input-requests?status=all&reference=rare", 0);
        list("/input-requests?status=all&callId=" + call, 1);
        list("/input-requests?status=declined", 0);
        list("/input-requests?status=accepted&subject=real-0", 1);
        list("/input-requests?status=expired", 0);
        list("/events", PAGE);
        list("/events?callId=" + call, EVENTS_OF_A_CYCLE);
        list("/events?subject=real-0", EVENTS_OF_A_CYCLE);
        list("/events?conversation=rare", 0);
        list("/events?type=call.failed", 0);
    }

    private void addChores() {
        operations.put("`/stats`", turn -> Checks.text(rest.get(turn.http(), "/stats"), "/pending", "1"));
        operations.put("Cancel a conversation",
                _ -> tenant.mcp().post("/calls/cancel", Map.of("conversation", "rare")).expect(200));
        operations.put("Erase a subject",
                _ -> tenant.api().post("/v1/subjects/erase", Map.of("subject", "rare")).expect(204));
        for (String path : new String[]{"/prometheus", "/calls", "/tenants/" + tenant.id()}) {
            operations.put("`/actuator" + shown(path) + "`", _ -> holdpoint.node().actuator().get(path).expect(200));
        }
    }

    private void list(String path, int size) {
        String name = path.replaceAll("^/(input-)?|\\?.*", "");
        operations.put("`" + shown(path) + "`", rest.list(path, name, size));
    }

    private static String shown(String path) {
        return path.replaceAll("[0-9a-f-]{36}", "…");
    }

    private void print() throws Exception {
        int calls = stage.options().calls;
        millis();
        Map<String, Double> small = millis();
        fill(calls);
        Map<String, Double> large = millis();
        large.put("Delete the instance", millisToDelete());

        var table = new Table("p50 ms, 1 caller", "Short history", "Long history");
        large.forEach((name, millis) -> table.row(name, small.getOrDefault(name, Double.NaN), millis));
        table.print(Table.format(calls) + " ended calls, " + Table.format(calls / 2) + " resolved requests and "
                + Table.format(3L * calls) + " events");
    }

    Map<String, Double> millis() throws Exception {
        Duration each = Options.seconds(stage.options().duration / 10);
        var millis = new LinkedHashMap<String, Double>();
        for (var named : operations.entrySet()) {
            millis.put(named.getKey(), holdpoint.load(1, named.getValue()).lasting(each).millisAt(50));
        }
        return millis;
    }

    double millisToDelete() throws Exception {
        double millis = holdpoint.load(1, _ -> tenant.api().delete(tenant.instancePath()).expect(204)).times(1)
                .millisAt(50);
        Checks.count("calls", 0, jdbc.sql("select count(*) from call").query(Long.class).single());
        return millis;
    }

    /** Half of the calls asked once. Twenty have one subject, and four one conversation. Their results have lapsed. */
    void fill(int calls) {
        System.err.println("Filling the tables");
        jdbc.sql("""
                create table copy as select uuidv7() as call_id, case when n %% 2 = 0 then uuidv7() end as request_id,
                    'copy-' || n / 4 %% (%1$d / 20) as subject, 'talk-' || n / 4 as conversation, %1$d - n + 1 as age
                from generate_series(1, %1$d) n""".formatted(calls)).update();
        var copies = new Copies(jdbc);
        copies.add("call", "copy n", Map.of("id", "n.call_id", "request_id", "n.request_id", "subject", "n.subject",
                "conversation", "n.conversation", "outcome", "null"));
        copies.add("input_request", "copy n where n.request_id is not null", Map.of("id", "n.request_id", "call_id",
                "n.call_id", "subject", "n.subject", "conversation", "n.conversation"));
        copies.add("event", "copy n, generate_series(1, 3)",
                Map.of("tx", "original.tx - n.age", "id", "uuidv7()", "call_id", "n.call_id",
                        "subject", "n.subject", "conversation", "n.conversation"));
        jdbc.sql("drop table copy").update();
        copies.settle();
    }
}
