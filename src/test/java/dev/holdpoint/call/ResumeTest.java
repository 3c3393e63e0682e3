package dev.holdpoint.call;

import static dev.holdpoint.call.Scene.ACCEPT;
import static dev.holdpoint.call.Scene.CANCEL;
import static dev.holdpoint.call.Scene.DECLINE;
import static dev.holdpoint.call.Scene.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ToolCall;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

@ParameterizedClass
@EnumSource(Way.class)
class ResumeTest {

    private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

    private final Way way;
    private final Scene scene;

    ResumeTest(Way way) {
        this.way = way;
        scene = new Scene(way.server());
    }

    @AfterEach
    void stop() {
        scene.close();
    }

    @Test
    void aResumeKeepsTheCallAndRunsTheToolOnce() {
        scene.bearer("shared-token", "").bearer("token-of-ada", "?subject=ada");
        var paused = scene.pause("confirm", Map.of("traceId", TRACE, "reference", "call_8f"));
        assertThat(paused.started.text("/status")).isEqualTo("input_required");
        assertThat(paused.started.text("/notice")).contains("do not report it as done");
        assertThat(paused.started.text("/inputRequest/questions/0/kind")).isEqualTo("form");
        assertThat(paused.request().text("/questions/0/fields/0/name")).isEqualTo("reason");
        assertThat(Duration.between(Instant.parse(paused.request().text("/createdAt")),
                Instant.parse(paused.request().text("/expiresAt")))).hasMinutes(30);
        assertThat(scene.server.effects()).isEmpty();

        var answered = paused.answer(ACCEPT).expect(200);

        assertThat(answered.text("/request/status")).isEqualTo("accepted");
        assertThat(answered.text("/call/status")).isEqualTo("completed");
        assertThat(answered.text("/call/result/structuredContent/content/reason")).isEqualTo("because");
        assertThat(paused.call().json()).isEqualTo(answered.at("/call"));
        assertThat(scene.server.effects()).singleElement().hasToString("{\"order\":7}");
        assertThat(scene.server.received()).allSatisfy(
                request -> assertThat(request.header("Authorization")).isEqualTo("Bearer token-of-ada"));
        assertThat(scene.server.calls()).hasSize(way == Way.ROUND_TRIP ? 2 : 1).allSatisfy(call -> {
            assertThat(call.params().path("name").asString()).isEqualTo("confirm");
            assertThat(call.params().path("arguments")).hasToString("{\"order\":7}");
            assertThat(call.params().at("/_meta/traceparent").asString()).contains(TRACE);
        });
    }

    @Test
    void theAuditTrailHasEachTransitionWithNamesAndSizes() {
        var paused = scene.pause("confirm", Map.of("traceId", TRACE));
        paused.answer(ACCEPT).expect(200);

        assertThat(paused.eventTypes()).containsExactly("call.started", "input_request.created",
                "input_request.accepted", "call.completed");
        assertThat(paused.events()).allSatisfy(event -> assertThat(event.path("traceId").asString()).isEqualTo(TRACE));
        JsonNode accepted = paused.events().get(2);
        assertThat(accepted.findValue("fields")).hasToString("[\"reason\"]");
        assertThat(accepted.findValue("bytes").asInt()).isEqualTo("{\"reason\":\"because\"}".length());
    }

    @Test
    void aDeclineReachesTheServerWhichDecidesTheResult() {
        var answered = scene.pause("confirm").answer(DECLINE).expect(200);

        assertThat(answered.text("/request/status")).isEqualTo("declined");
        assertThat(answered.text("/call/status")).isEqualTo("completed");
        assertThat(answered.at("/call/result/structuredContent")).hasToString("{\"action\":\"decline\"}");
        assertThat(scene.server.effects()).isEmpty();
    }

    @Test
    void aCancelSendsNoRetryAndNoValues() {
        var paused = scene.pause("confirm");

        var answered = paused.answer("{\"action\":\"cancel\",\"values\":{\"reason\":\"because\"}}").expect(200);

        assertThat(answered.text("/request/status")).isEqualTo("cancelled");
        assertThat(answered.text("/call/status")).isEqualTo("cancelled");
        assertNothingReachedTheTool();
        assertThat(paused.answer(CANCEL).expect(409).text("/requestStatus")).isEqualTo("cancelled");
    }

    @Test
    void aDenyRuleAddedDuringThePauseEndsTheCall() {
        var paused = scene.pause("confirm");
        scene.consent("confirm", "deny");

        assertRefused(paused.answer(ACCEPT), "denied", "consent_denied");
    }

    @Test
    void anAllowTakenAwayDuringThePauseEndsTheCall() {
        var paused = scene.pause("confirm");
        scene.tenant.mcp().delete("/endpoints/shop/consent/*").expect(204);

        assertRefused(paused.answer(ACCEPT), "denied", "consent_denied");
    }

    @Test
    void aDeletedCredentialIsNotMadeUpForByTheSharedOne() {
        scene.bearer("shared-token", "").bearer("token-of-ada", "?subject=ada");
        var paused = scene.pause("confirm");
        scene.tenant.mcp().delete("/endpoints/shop/credential?subject=ada").expect(204);

        assertRefused(paused.answer(ACCEPT), "failed", "credential_missing");
        assertThat(scene.server.received())
                .noneMatch(request -> "Bearer shared-token".equals(request.header("Authorization")));
    }

    @Test
    void aReplacedCredentialIsTheOneThatIsSent() {
        scene.bearer("first-token", "");
        var paused = scene.pause("confirm");
        scene.bearer("second-token", "");

        assertThat(paused.answer(ACCEPT).text("/call/status")).isEqualTo("completed");
        assertThat(scene.answersReceived()).singleElement()
                .satisfies(request -> assertThat(request.header("Authorization")).isEqualTo("Bearer second-token"));
    }

    @Test
    void aChangedUrlEndsTheCall() {
        var paused = scene.pause("confirm");
        scene.configure(Map.of("url", scene.server.url() + "/elsewhere"));

        assertThat(paused.call().text("/error/code")).isEqualTo("endpoint_changed");
        assertThat(paused.answer(ACCEPT).expect(409).text("/requestStatus")).isEqualTo("withdrawn");
        assertNothingReachedTheTool();
    }

    @Test
    void ofFiftySimultaneousAnswersOneWins() {
        var paused = scene.pause("confirm");

        List<Integer> statuses = IntStream.range(0, 50)
                .mapToObj(_ -> scene.tenant.mcp().async(_ -> paused.answer(ACCEPT))).toList().stream()
                .map(answer -> answer.join().status()).toList();

        assertThat(statuses).containsOnly(200, 409).containsOnlyOnce(200);
        assertThat(scene.answersReceived()).hasSize(1);
        assertThat(scene.server.effects()).hasSize(1);
        assertThat(paused.eventTypes()).containsOnlyOnce("input_request.accepted");
    }

    @Test
    void anInvalidAnswerLeavesTheRequestOpen() {
        var paused = scene.pause("confirm");

        var refused = paused.answer("{\"action\":\"accept\",\"values\":{\"reason\":40404}}");

        refused.expectProblem(422, "invalid_answer");
        assertThat(refused.text("/errors/0/field")).isEqualTo("reason");
        assertThat(refused.at("/errors").toString()).doesNotContain("40404");
        assertThat(paused.answer("{\"action\":\"yes\"}").expect(422).text("/errors/0/field")).isEqualTo("action");
        assertThat(paused.answer(ACCEPT).text("/call/status")).isEqualTo("completed");
    }

    @Test
    void aSecondRoundIsANewRequest() {
        var first = scene.pause("twice");

        var second = first.answerAndPause(ACCEPT);

        assertThat(second.started.text("/request/status")).isEqualTo("accepted");
        assertThat(second.request().text("/round")).isEqualTo("2");
        first.answer(ACCEPT).expectProblem(409, "already_resolved");
        assertThat(second.answer(ACCEPT).text("/call/status")).isEqualTo("completed");
        assertThat(scene.server.effects()).hasSize(1);
    }

    @Test
    void anEleventhRoundEndsTheCall() {
        var paused = scene.pause("endless");
        for (int round = 1; round < 10; round++) {
            paused = paused.answerAndPause(ACCEPT);
        }

        assertThat(paused.answer(ACCEPT).text("/call/error/code")).isEqualTo("too_many_rounds");
        eventually(() -> assertThat(scene.server.openAsks()).isZero());
    }

    @Test
    void aFormThatCannotBeShownFailsTheCall() {
        scene.server.tool("odd", call -> call.ask(ToolCall.form("Sure?", """
                {"type":"object","properties":{"a":{"$ref":"https://example.invalid/a.json"}},"required":["a"]}""")));

        var call = scene.call("odd").expect(200);

        assertThat(call.text("/status")).isEqualTo("failed");
        assertThat(call.text("/error/code")).isEqualTo("malformed_input_request");
        eventually(() -> assertThat(scene.server.openAsks()).isZero());
    }

    private void assertRefused(TestResponse answered, String status, String code) {
        assertThat(answered.expect(200).text("/request/status")).isEqualTo("withdrawn");
        assertThat(answered.text("/call/status")).isEqualTo(status);
        assertThat(answered.text("/call/error/code")).isEqualTo(code);
        assertNothingReachedTheTool();
    }

    private void assertNothingReachedTheTool() {
        eventually(() -> assertThat(scene.server.openAsks()).as("asks that were not released").isZero());
        assertThat(scene.server.calls()).hasSize(1);
        assertThat(scene.answersReceived()).isEmpty();
        assertThat(scene.server.effects()).isEmpty();
    }
}
