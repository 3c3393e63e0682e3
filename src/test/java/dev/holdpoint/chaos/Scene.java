package dev.holdpoint.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.RunningNode;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** A new tenant with a counting server, for tests that follow single calls from node to node. */
final class Scene implements AutoCloseable {

    private final CountingServer server = new CountingServer();
    private final TestTenant tenant;

    Scene(RunningNode node) {
        tenant = node.newTenant();
        CountingServer.register(tenant.mcp(), server.port());
    }

    static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(90)).pollInterval(Duration.ofMillis(20)).ignoreExceptions().until(condition);
    }

    Tools tools() {
        return server.tools();
    }

    TestClient on(RunningNode node) {
        return tenant.on(node).mcp();
    }

    TestResponse call(RunningNode node, Kind kind, String job, int wait) {
        return on(node).post("/calls?wait=" + wait,
                Map.of("endpoint", kind.endpoint(), "tool", kind.tool(), "arguments", Map.of("job", job)));
    }

    /** Starts a call and returns it once it has paused. */
    TestResponse ask(RunningNode node, Kind kind, String job) {
        TestResponse call = call(node, kind, job, 60).expect(202);
        assertThat(call.text("/status")).isEqualTo("input_required");
        return call;
    }

    TestResponse accept(RunningNode node, TestResponse paused, boolean rerun) {
        return on(node).post("/input-requests/" + paused.text("/inputRequest/id") + "?wait=60",
                Map.of("action", "accept", "values", Map.of("token", "yes"), "rerun", rerun));
    }

    TestResponse read(RunningNode node, TestResponse call, int wait) {
        return on(node).get("/calls/" + call.text("/id") + "?wait=" + wait);
    }

    List<String> trail(RunningNode node, TestResponse call) {
        return on(node).get("/events?callId=" + call.text("/id")).at("/events").valueStream()
                .map(event -> event.get("type").asString()).toList();
    }

    void assertDidOnce(String job, TestResponse response, String callPointer) {
        assertThat(response.text(callPointer + "/result/content/0/text")).isEqualTo("did " + job);
        assertThat(tools().effects(job)).hasSize(1);
    }

    /** Every kind of waiter on one node sees what is done on the other. */
    void assertWakesAcross(RunningNode waiting, RunningNode acting) {
        for (Kind kind : List.of(Kind.ROUND, Kind.IN_BAND, Kind.IN_BAND_RESUMABLE, Kind.TASK, Kind.LEGACY_TASK)) {
            String job = kind + " on " + acting.url();
            String etag = on(waiting).get("/input-requests").header("ETag");
            String cursor = on(waiting).get("/events?after=now").text("/next");
            var inbox = on(waiting).header("If-None-Match", etag)
                    .async(client -> client.get("/input-requests?wait=60"));
            var feed = on(waiting).async(client -> client.get("/events?wait=60&type=call.completed&after=" + cursor));

            TestResponse paused = ask(acting, kind, job);
            var ended = on(waiting).async(_ -> read(waiting, paused, 60));
            assertThat(inbox.join().expect(200).text("/requests/0/callId")).isEqualTo(paused.text("/id"));

            assertDidOnce(job, accept(waiting, paused, false).expect(200), "/call");
            assertDidOnce(job, ended.join(), "");
            assertThat(feed.join().text("/events/0/callId")).isEqualTo(paused.text("/id"));
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
