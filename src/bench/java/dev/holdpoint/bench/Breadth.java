package dev.holdpoint.bench;

import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.TestTenant;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** A tenant that has many endpoints, some of them slow, many webhooks, or many readers of its feed. */
final class Breadth {

    private static final int ENDPOINTS = 30;
    private static final int TOOLS = 100;
    private static final int WEBHOOKS = 1000;
    private static final int READERS = 2000;
    private static final int SLOW_MILLIS = 100;
    private static final int HANGING_MILLIS = 120_000;

    private final Stage stage;
    private final Deployment holdpoint;
    private final List<String> endpoints = IntStream.range(0, ENDPOINTS).mapToObj(i -> "e" + i).toList();

    private Breadth(Stage stage) throws Exception {
        this.stage = stage;
        holdpoint = stage.holdpoint();
    }

    static void run(Stage stage) throws Exception {
        var breadth = new Breadth(stage);
        breadth.printEndpoints();
        breadth.printWebhooks();
        breadth.printReaders();
    }

    private void printEndpoints() throws Exception {
        TestTenant quick = withEndpoints(0);
        TestTenant stuck = withEndpoints(0);
        holdpoint.register(stuck, "hanging", "/mcp/1/" + HANGING_MILLIS, "auto");
        holdpoint.load(1, listing(stuck, endpoints)).times(2);
        List<Figures> cached = stage.comparisons().measure(1, List.of(
                holdpoint.reading("MCP door: list the tools", listing(quick, endpoints)),
                holdpoint.reading("The same, beside an endpoint that hangs", listing(stuck, endpoints)),
                holdpoint.calling("Responses door: offer them all, and call one", responding(quick, endpoints))));

        var table = new Table("", "p50 ms");
        cached.forEach(row -> table.row(row.name(), row.millisAt(50)));
        String uncached = ": the first request, when each server takes " + SLOW_MILLIS + " ms";
        table.row("MCP door" + uncached, firstMillis(Breadth::listing));
        table.row("Responses door" + uncached, firstMillis(Breadth::responding));
        table.print(ENDPOINTS + " endpoints of " + TOOLS + " tools, 1 caller");
    }

    private static Operation listing(TestTenant tenant, List<String> endpoints) {
        return McpDoor.ofAll(tenant).listing(endpoints.size() * TOOLS);
    }

    private static Operation responding(TestTenant tenant, List<String> endpoints) {
        return ResponsesDoor.of(tenant).offering(endpoints);
    }

    private double firstMillis(BiFunction<TestTenant, List<String>, Operation> operation) throws Exception {
        var millis = new ArrayList<Double>();
        for (int run = 0; run < stage.options().runs; run++) {
            millis.add(holdpoint.load(1, operation.apply(withEndpoints(SLOW_MILLIS), endpoints)).times(1).millisAt(50));
        }
        return Figures.median(millis, Double::doubleValue);
    }

    private TestTenant withEndpoints(int millisToList) {
        TestTenant tenant = holdpoint.node().newTenant();
        holdpoint.addModel(tenant);
        endpoints.forEach(name -> holdpoint.register(tenant, name, "/mcp/" + TOOLS + "/" + millisToList, "auto"));
        return tenant;
    }

    /** Each subject has a webhook, and one of them makes calls. */
    private void printWebhooks() throws Exception {
        List<TestTenant> tenants = List.of(withWebhooks(1), withWebhooks(WEBHOOKS));
        long earlier = stage.counted("deliveries");
        long calls = stage.counted("effects");
        stage.comparisons().print("Plain calls of one subject, when each has a webhook", 1,
                List.of(holdpoint.calling("1 webhook", RestDoor.of(tenants.getFirst()).plain()),
                        holdpoint.calling(Table.format(WEBHOOKS) + " webhooks",
                                RestDoor.of(tenants.getLast()).plain())));
        await().atMost(Duration.ofMinutes(5))
                .until(() -> stage.counted("deliveries") - earlier == stage.counted("effects") - calls);
        tenants.forEach(tenant -> holdpoint.node().operator().delete("/v1/tenants/" + tenant.id()).expect(204));
    }

    /** Each reader follows a conversation in which nothing happens. */
    private void printReaders() throws Exception {
        RestDoor unread = RestDoor.of(holdpoint.newTenant());
        RestDoor read = RestDoor.of(holdpoint.newTenant());
        var streams = new ArrayList<HttpConnection>();
        try {
            for (int i = 0; i < READERS; i++) {
                streams.add(holdpoint.connect());
                read.openFeed(streams.getLast(), "conversation=talk-" + i);
            }
            stage.comparisons().print("Plain calls beside streams of other conversations' events", 1,
                    List.of(holdpoint.calling("No stream", unread.plain()),
                            holdpoint.calling(Table.format(READERS) + " streams", read.plain())));
        } finally {
            for (HttpConnection stream : streams) {
                stream.close();
            }
        }
    }

    private TestTenant withWebhooks(int count) {
        TestTenant tenant = holdpoint.newTenant();
        IntStream.range(0, count).forEach(i -> tenant.api().post("/v1/webhooks", Map.of("url",
                stage.toolServerUrl() + "/hook", "types", List.of("call.completed"), "subject", "user-" + i))
                .expect(201));
        return tenant;
    }
}
