package dev.holdpoint.bench;

import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.TestTenant;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A burst of cycles whose events go to a webhook, and are then read from the feed. */
final class Events {

    /** A cycle is started, asked, accepted and completed. */
    private static final int PER_CYCLE = 4;
    private static final List<String> TYPES = List.of("call.*", "input_request.*");

    private Events() {}

    static void run(Stage stage) throws Exception {
        var bursts = new ArrayList<Burst>();
        // The first only warms up.
        for (int run = 0; run <= stage.options().runs; run++) {
            bursts.add(burst(stage));
        }
        bursts.removeFirst();
        new Table("", "Median")
                .row("Cycles a second, with a webhook", Figures.median(bursts, Burst::cycles))
                .row("Webhook deliveries a second, until the last", Figures.median(bursts, Burst::deliveries))
                .row("Seconds from the last cycle to the last delivery", Figures.median(bursts, Burst::lag))
                .row("Events a second from the feed, one reader", Figures.median(bursts, Burst::reads))
                .print("Webhooks and the feed, " + stage.options().mostCallers() + " callers");
    }

    private record Burst(double cycles, double deliveries, double lag, double reads) {}

    private static Burst burst(Stage stage) throws Exception {
        Deployment holdpoint = stage.holdpoint();
        TestTenant tenant = holdpoint.newTenant();
        RestDoor rest = RestDoor.of(tenant);
        String webhook = tenant.api()
                .post("/v1/webhooks", Map.of("url", stage.toolServerUrl() + "/hook", "types", TYPES))
                .expect(201).text("/id");
        long earlier = stage.counted("deliveries");
        Load.Result cycles = holdpoint.load(stage.options().mostCallers(), rest.cycle())
                .lasting(Options.seconds(stage.options().duration));
        long events = cycles.count() * PER_CYCLE;

        long ended = System.nanoTime();
        await().atMost(Duration.ofMinutes(5)).pollInterval(Duration.ofMillis(20))
                .until(() -> stage.counted("deliveries") - earlier == events);
        long delivered = System.nanoTime();
        Checks.count("different events in the feed", events, readFeed(holdpoint, rest));
        double reading = (System.nanoTime() - delivered) / 1e9;
        tenant.api().delete("/v1/webhooks/" + webhook).expect(204);

        double lag = (delivered - ended) / 1e9;
        return new Burst(cycles.rate(), events / (cycles.seconds() + lag), lag, events / reading);
    }

    private static int readFeed(Deployment holdpoint, RestDoor rest) throws IOException {
        String feed = "/events?limit=1000&type=" + String.join(",", TYPES);
        var ids = new HashSet<String>();
        try (HttpConnection http = holdpoint.connect()) {
            JsonNode page = null;
            do {
                page = rest.get(http, page == null ? feed : feed + "&after=" + page.get("next").asString());
                for (JsonNode event : page.get("events")) {
                    if (!ids.add(event.get("id").asString())) {
                        throw new IllegalStateException("The feed repeated " + event);
                    }
                }
            } while (page.get("more").asBoolean());
        }
        return ids.size();
    }
}
