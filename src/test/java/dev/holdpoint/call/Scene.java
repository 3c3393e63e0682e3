package dev.holdpoint.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.Received;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A new tenant with one endpoint, {@code shop}, whose tools are all allowed. */
final class Scene implements AutoCloseable {

    static final String ACCEPT = "{\"action\":\"accept\",\"values\":{\"reason\":\"because\"}}";
    static final String ACCEPT_AND_RERUN = "{\"action\":\"accept\",\"values\":{\"reason\":\"because\"},\"rerun\":true}";
    static final String APPROVE = "{\"action\":\"accept\"}";
    static final String DECLINE = "{\"action\":\"decline\"}";
    static final String CANCEL = "{\"action\":\"cancel\"}";

    final TestTenant tenant;
    final ScriptedServer server;

    Scene(ScriptedServer server) {
        this(TestNode.shared(), server);
    }

    Scene(TestNode node, ScriptedServer server) {
        this.server = server;
        tenant = node.newTenant();
        configure(Map.of());
        consent("*", "allow");
    }

    static void eventually(Runnable assertion) {
        await().atMost(Duration.ofSeconds(30)).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(20))
                .untilAsserted(assertion::run);
    }

    Scene configure(Map<String, Object> settings) {
        var endpoint = new HashMap<String, Object>(Map.of("url", server.url()));
        endpoint.putAll(settings);
        assertThat(tenant.mcp().put("/endpoints/shop", endpoint).status()).isIn(200, 201);
        return this;
    }

    Scene consent(String tool, String effect) {
        tenant.mcp().put("/endpoints/shop/consent/" + tool, Map.of("effect", effect)).expect(200);
        return this;
    }

    Scene bearer(String token, String query) {
        tenant.mcp().put("/endpoints/shop/credential" + query, Map.of("type", "bearer", "token", token)).expect(200);
        return this;
    }

    static Map<String, Object> body(String tool, Map<String, Object> more) {
        var body = new HashMap<String, Object>(Map.of("endpoint", "shop", "tool", tool, "subject", "ada",
                "conversation", "chat", "arguments", Map.of("order", 7)));
        body.putAll(more);
        return body;
    }

    TestResponse call(String tool) {
        return call(tool, Map.of());
    }

    TestResponse call(String tool, Map<String, Object> more) {
        return tenant.agent().post("/calls", body(tool, more));
    }

    /** Starts a call that must pause. */
    Paused pause(String tool) {
        return pause(tool, Map.of());
    }

    Paused pause(String tool, Map<String, Object> more) {
        TestResponse call = call(tool, more).expect(202);
        return new Paused(call.text("/id"), call.text("/inputRequest/id"), call);
    }

    /** Starts the tool {@code slow}, and returns the call's id once the server has it. */
    String startSlowCall() {
        int before = server.calls().size();
        String id = tenant.agent().post("/calls?wait=0", body("slow", Map.of())).expect(202).text("/id");
        eventually(() -> assertThat(server.calls()).hasSizeGreaterThan(before));
        return id;
    }

    /** Every request that carried an answer's values. */
    List<Received> answersReceived() {
        return server.received().stream().filter(request -> request.text().contains("because")).toList();
    }

    @Override
    public void close() {
        server.close();
    }

    final class Paused {

        final String callId;
        final String requestId;
        final TestResponse started;

        Paused(String callId, String requestId, TestResponse started) {
            this.callId = callId;
            this.requestId = requestId;
            this.started = started;
        }

        TestResponse answer(Object answer) {
            return tenant.mcp().post("/input-requests/" + requestId, answer);
        }

        /** Answers, and returns the pause that must follow. */
        Paused answerAndPause(Object answer) {
            TestResponse answered = answer(answer).expect(200);
            return new Paused(callId, answered.text("/call/inputRequest/id"), answered);
        }

        TestResponse request() {
            return tenant.mcp().get("/input-requests/" + requestId).expect(200);
        }

        TestResponse call() {
            return tenant.agent().get("/calls/" + callId).expect(200);
        }

        TestResponse ended() {
            return tenant.agent().get("/calls/" + callId + "?wait=30").expect(200);
        }

        void awaitNeedsRerun() {
            eventually(() -> assertThat(request().text("/needsRerun")).isEqualTo("true"));
        }

        List<JsonNode> events() {
            return tenant.mcp().get("/events?callId=" + callId).expect(200).at("/events").valueStream().toList();
        }

        List<String> eventTypes() {
            return events().stream().map(event -> event.path("type").asString()).toList();
        }
    }
}
