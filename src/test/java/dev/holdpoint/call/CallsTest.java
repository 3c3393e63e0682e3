package dev.holdpoint.call;

import static dev.holdpoint.call.Scene.ACCEPT;
import static dev.holdpoint.call.Scene.body;
import static dev.holdpoint.call.Scene.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CallsTest {

    private final Scene scene = new Scene(ScriptedServer.modern());
    private final TestClient agent = scene.tenant.agent();

    @AfterEach
    void stop() {
        scene.close();
    }

    @Test
    void contentPassesThroughUnchanged() {
        String content = "{\"big\":123456789012345678901234567890,\"exact\":0.10,\"none\":null,\"text\":\"é\\u0000🙂\"}";

        var call = agent.post("/calls", "{\"endpoint\":\"shop\",\"tool\":\"echo\",\"arguments\":" + content + "}");

        assertThat(call.expect(200).at("/result/structuredContent")).hasToString(content);
        assertThat(agent.get("/calls/" + call.text("/id")).json()).isEqualTo(call.json());
        assertThat(call.json().has("notice")).isFalse();
    }

    @Test
    void aCallThatOutlastsItsWaitGoesOnAndShowsItsProgress() {
        String path = "/calls/" + scene.startSlowCall();
        eventually(() -> assertThat(agent.get(path).at("/progress/message").asString("")).isEqualTo("started"));
        assertThat(agent.get(path).text("/status")).isEqualTo("working");
        var waiting = agent.async(client -> client.get(path + "?wait=60"));

        scene.server.finishSlowCalls();

        assertThat(waiting.join().text("/status")).isEqualTo("completed");
    }

    @Test
    void logsReachTheCaller() {
        scene.server.tool("chatty", call -> {
            IntStream.range(0, 150).forEach(line -> call.log("line " + line));
            return ToolCall.text("ok");
        });

        var call = scene.call("chatty").expect(200);

        assertThat(call.at("/logs")).hasSize(100);
        assertThat(call.text("/logs/99/data")).isEqualTo("line 149");
        assertThat(call.text("/version")).as("no commit for a notification").isEqualTo("2");
    }

    @Test
    void aCallerNeedNotWaitForAServerThatIsSlowToListItsTools() {
        var listed = new CompletableFuture<Void>();
        scene.server.once("tools/list", request -> {
            listed.join();
            request.result("{\"tools\":[{\"name\":\"act\",\"inputSchema\":{\"type\":\"object\"}}]}");
        });
        String goesOn = agent.post("/calls?wait=0", body("act", Map.of())).expect(202).text("/id");
        String cancelled = agent.post("/calls?wait=0", body("act", Map.of())).expect(202).text("/id");

        assertThat(agent.post("/calls/" + cancelled + "/cancel").text("/status")).isEqualTo("cancelled");
        listed.complete(null);

        assertThat(agent.get("/calls/" + goesOn + "?wait=60").text("/status")).isEqualTo("completed");
        assertThat(scene.server.effects()).hasSize(1);
    }

    @Test
    void afterWaitsForTheNextVersion() {
        var paused = scene.pause("twice");
        int version = paused.started.at("/version").asInt();
        var waiting = agent.async(client -> client.get("/calls/" + paused.callId + "?wait=60&after=" + version));

        paused.answer(ACCEPT).expect(200);

        assertThat(waiting.join().at("/version").asInt()).isGreaterThan(version);
    }

    @Test
    void simultaneousRepeatsOfAKeyRunOnce() {
        TestClient keyed = agent.header("Idempotency-Key", "order-7");

        List<TestResponse> calls = IntStream.range(0, 20)
                .mapToObj(_ -> keyed.async(client -> client.post("/calls", body("act", Map.of())))).toList().stream()
                .map(CompletableFuture::join).toList();

        assertThat(calls.stream().map(call -> call.expect(200).text("/id")).distinct()).hasSize(1);
        assertThat(scene.server.effects()).hasSize(1);
    }

    @Test
    void aKeyBelongsToOneBodyAndOneSubject() {
        TestClient keyed = agent.header("Idempotency-Key", "k");
        String id = keyed.post("/calls", "{\"endpoint\":\"shop\",\"tool\":\"act\",\"arguments\":{\"a\":1,\"b\":2}}")
                .text("/id");

        assertThat(keyed.post("/calls", "{\"arguments\":{\"b\":2, \"a\":1},\"tool\":\"act\",\"endpoint\":\"shop\"}")
                .text("/id"))
                .isEqualTo(id);
        keyed.post("/calls", "{\"endpoint\":\"shop\",\"tool\":\"act\",\"arguments\":{\"a\":2,\"b\":2}}")
                .expectProblem(409, "idempotency_conflict");
        assertThat(keyed.post("/calls", body("act", Map.of())).text("/id")).isNotEqualTo(id);
    }

    @Test
    void aLateRepeatRunsNothingEvenWhenTheResultAndTheEndpointAreGone() {
        TestClient keyed = agent.header("Idempotency-Key", "k");
        String id = keyed.post("/calls", body("act", Map.of())).expect(200).text("/id");
        TestNode node = TestNode.shared();
        node.clock().advance(Duration.ofHours(25));
        node.bean(CallErasure.class).purge(node.clock().instant(), Integer.MAX_VALUE);
        scene.tenant.mcp().delete("/endpoints/shop").expect(204);

        var repeat = keyed.post("/calls", body("act", Map.of())).expect(200);

        assertThat(repeat.text("/id")).isEqualTo(id);
        assertThat(repeat.json().has("result")).isFalse();
        assertThat(repeat.text("/notice")).contains("erased");
        assertThat(scene.server.effects()).hasSize(1);
    }

    @Test
    void aCancelAfterTheDispatchDoesNotClaimThatNothingRan() {
        var cancelled = agent.post("/calls/" + scene.startSlowCall() + "/cancel").expect(200);

        assertThat(cancelled.text("/status")).isEqualTo("outcome_unknown");
        assertThat(cancelled.text("/error/code")).isEqualTo("cancelled");
    }

    @Test
    void aCancelKeepsAResultThatArrivesInTime() {
        try (var node = TestNode.start("holdpoint.calls.cancel-grace=60s");
                var patient = new Scene(node, ScriptedServer.modern())) {
            String path = "/calls/" + patient.startSlowCall();
            var cancelling = patient.tenant.agent().async(client -> client.post(path + "/cancel"));
            eventually(() -> assertThat(patient.tenant.agent().get(path).text("/notice")).contains("being cancelled"));

            patient.server.finishSlowCalls();

            assertThat(cancelling.join().text("/result/content/0/text")).isEqualTo("done");
        }
    }

    @Test
    void cancellingAConversationLeavesOthersAlone() {
        var first = scene.pause("confirm");
        var second = scene.pause("wipe");
        var otherChat = scene.pause("confirm", Map.of("conversation", "another"));
        var otherSubject = scene.pause("confirm", Map.of("subject", "bob"));

        assertThat(agent.post("/calls/cancel", Map.of("conversation", "chat")).at("/calls")).isEmpty();
        var cancelled = agent.post("/calls/cancel", Map.of("conversation", "chat", "subject", "ada")).expect(200);

        assertThat(cancelled.at("/calls")).hasSize(2);
        assertThat(Stream.of(first, second, otherChat, otherSubject).map(paused -> paused.call().text("/status")))
                .containsExactly("cancelled", "cancelled", "input_required", "input_required");
    }

    @Test
    void callsAreListedNewestFirstWithoutResults() {
        List<String> ids = Stream.of("echo", "confirm", "echo").map(tool -> scene.call(tool).text("/id")).toList();

        var first = agent.get("/calls?limit=2&status=&subject=ada");
        var second = agent.get("/calls?limit=2&cursor=" + first.text("/next"));

        assertThat(List.of(first.text("/calls/0/id"), first.text("/calls/1/id"), second.text("/calls/0/id")))
                .isEqualTo(ids.reversed());
        assertThat(second.json().has("next")).isFalse();
        assertThat(first.json().findValue("result")).isNull();
        assertThat(agent.get("/calls?status=completed").at("/calls")).hasSize(2);
        assertThat(agent.get("/calls?conversation=another").at("/calls")).isEmpty();
        assertThat(agent.get("/calls?status=done").expect(400).text("/detail")).contains("completed");
    }

    @Test
    void statisticsCountOutcomesAndAnswers() {
        scene.call("echo").expect(200);
        scene.pause("confirm").answer(ACCEPT).expect(200);
        scene.pause("confirm");

        var stats = scene.tenant.mcp().get("/stats").expect(200);

        assertThat(stats.text("/pending")).isEqualTo("1");
        assertThat(stats.json().findValues("completed").stream().mapToInt(JsonNode::asInt).sum()).isEqualTo(2);
        assertThat(stats.text("/answerSeconds/count")).isEqualTo("1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"tool":"act"}                                                 | endpoint
            {"endpoint":"shop"}                                            | tool
            {"endpoint":"shop","tool":"act","arguments":"{}"}              | arguments
            {"endpoint":"shop","tool":"act","subject":""}                  | subject
            {"endpoint":"shop","tool":"act","inputTimeoutSeconds":0}       | inputTimeoutSeconds
            {"endpoint":"shop","tool":"act","inputTimeoutSeconds":604801}  | inputTimeoutSeconds
            {"endpoint":"shop","tool":"act","args":{}}                     | args
            """)
    void aBadRequestNamesItsField(String body, String field) {
        assertThat(agent.post("/calls", body).expect(400).text("/detail")).contains(field);
        assertThat(scene.server.received()).isEmpty();
    }
}
