package dev.holdpoint.call;

import static dev.holdpoint.call.Scene.ACCEPT;
import static dev.holdpoint.call.Scene.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DeadlineTest {

    private static TestNode unswept;

    @BeforeAll
    static void start() {
        unswept = TestNode.start("holdpoint.calls.sweep=false");
    }

    @AfterAll
    static void stop() {
        unswept.close();
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void theClockAloneExpiresARequest(Way way) {
        try (var scene = new Scene(unswept, way.server())) {
            var paused = scene.pause("confirm");
            unswept.clock().advance(Duration.ofMinutes(25));
            assertThat(paused.request().text("/status")).isEqualTo("pending");

            unswept.clock().advance(Duration.ofMinutes(5));

            TestClient api = scene.tenant.mcp();
            assertThat(api.get("/input-requests").at("/requests")).isEmpty();
            assertThat(api.get("/input-requests?status=expired").text("/requests/0/status")).isEqualTo("expired");
            assertThat(api.get("/calls?status=input_required").at("/calls")).isEmpty();
            assertThat(api.get("/calls?status=expired").text("/calls/0/id")).isEqualTo(paused.callId);
            assertThat(paused.eventTypes()).as("nothing has swept").doesNotContain("call.expired");
            paused.answer(ACCEPT).expectProblem(410, "expired");
            assertThat(paused.call().text("/error/code")).isEqualTo("expired");
            assertThat(api.post("/calls/" + paused.callId + "/cancel").text("/status")).isEqualTo("expired");
            assertThat(scene.answersReceived()).isEmpty();
        }
    }

    @Test
    void aPollEndsWhenItsRequestExpires() {
        try (var scene = new Scene(unswept, ScriptedServer.modern())) {
            scene.pause("confirm", Map.of("inputTimeoutSeconds", 3));
            TestResponse listed = scene.tenant.mcp().get("/input-requests");

            TestResponse next = listed.at("/requests").isEmpty()
                    ? listed
                    : scene.tenant.mcp().header("If-None-Match", listed.header("ETag")).get("/input-requests?wait=60");

            assertThat(next.expect(200).at("/requests")).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void theSweeperRemindsThenErasesAndReleases(Way way) {
        TestNode node = TestNode.shared();
        try (var scene = new Scene(way.server())) {
            var paused = scene.pause("confirm");

            node.clock().advance(Duration.ofMinutes(26));
            eventually(() -> assertThat(paused.eventTypes()).contains("input_request.expiring"));
            node.clock().advance(Duration.ofMinutes(4));

            eventually(() -> assertThat(paused.eventTypes()).containsExactly("call.started", "input_request.created",
                    "input_request.expiring", "input_request.expired", "call.expired"));
            eventually(() -> assertThat(scene.server.openAsks()).isZero());
            assertThat(node.jdbc().sql("""
                    select num_nonnulls(params, continuation, questions)
                    from call join input_request r on r.call_id = call.id where call.id = ?::uuid""")
                    .param(paused.callId).query(Integer.class).single()).isZero();
            assertThat(scene.server.effects()).isEmpty();
        }
    }

    @Test
    void pausedCallsAndTasksResumeAfterARestart() {
        try (var modern = new Scene(unswept, ScriptedServer.modern());
                var legacy = new Scene(unswept, ScriptedServer.legacy());
                var tasks = new Scene(unswept, ScriptedServer.modern())) {
            var roundTrip = modern.pause("confirm");
            var inBand = legacy.pause("confirm");
            var finish = new CompletableFuture<Void>();
            tasks.server.tool("long", "{\"execution\":{\"taskSupport\":\"required\"}}", _ -> {
                finish.join();
                return ToolCall.text("at last");
            });
            String task = tasks.tenant.agent().post("/calls?wait=0", Scene.body("long", Map.of())).text("/id");
            eventually(() -> assertThat(tasks.server.received("tasks/get")).isNotEmpty());

            unswept.restart();
            finish.complete(null);

            assertThat(roundTrip.answer(ACCEPT).text("/call/status")).isEqualTo("completed");
            assertThat(modern.server.effects()).hasSize(1);
            assertThat(inBand.answer(ACCEPT).expectProblem(409, "rerun_confirmation_required"))
                    .contains("may have gone on by itself");
            assertThat(inBand.answer(Scene.ACCEPT_AND_RERUN).text("/call/status")).isEqualTo("completed");
            assertThat(legacy.server.effects()).hasSize(1);
            assertThat(tasks.tenant.agent().get("/calls/" + task + "?wait=60").text("/result/content/0/text"))
                    .isEqualTo("at last");
            assertThat(tasks.server.calls()).hasSize(1);
        }
    }
}
