package dev.holdpoint.call;

import static dev.holdpoint.call.Scene.ACCEPT;
import static dev.holdpoint.call.Scene.APPROVE;
import static dev.holdpoint.call.Scene.CANCEL;
import static dev.holdpoint.call.Scene.DECLINE;
import static dev.holdpoint.call.Scene.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.SdkServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class QuestionKindsTest {

    @ParameterizedTest
    @EnumSource(Way.class)
    void aLinkShowsItsHost(Way way) {
        try (var scene = new Scene(way.server())) {
            var paused = scene.pause("url");

            assertThat(paused.request().text("/questions/0/url")).isEqualTo("https://example.com/connect");
            assertThat(paused.request().text("/questions/0/host")).isEqualTo("example.com");
            assertThat(paused.request().text("/questions/0/acceptOn"))
                    .isEqualTo(way == Way.ROUND_TRIP ? "finished" : "opened");
            paused.answer(ACCEPT).expectProblem(422, "invalid_answer");
            assertThat(paused.answer(APPROVE).at("/call/result/structuredContent")).hasToString(APPROVE);
        }
    }

    @Test
    void severalQuestionsOfOneRoundAreAnsweredTogether() {
        try (var scene = new Scene(ScriptedServer.modern())) {
            var paused = scene.pause("several");
            paused.answer(ACCEPT).expectProblem(422, "invalid_answer");
            paused.answer("{\"answers\":{\"first\":" + ACCEPT + "}}").expectProblem(422, "invalid_answer");
            assertThat(paused.answer("{\"answers\":{\"first\":" + ACCEPT + ",\"second\":" + APPROVE + "}}")
                    .text("/errors/0/field")).isEqualTo("second.reason");

            var answered = paused.answer("{\"answers\":{\"first\":" + ACCEPT + ",\"second\":" + DECLINE + "}}");

            assertThat(answered.text("/call/result/structuredContent/first/content/reason")).isEqualTo("because");
            assertThat(answered.text("/call/result/structuredContent/second/action")).isEqualTo("decline");
        }
    }

    @Test
    void severalAsksOnOneStreamQueue() {
        try (var scene = new Scene(ScriptedServer.legacy())) {
            var first = scene.pause("several");
            assertThat(scene.tenant.mcp().get("/input-requests").at("/requests")).hasSize(1);

            var second = first.answerAndPause(ACCEPT);

            assertThat(second.request().text("/questions/0/message")).isEqualTo("Second?");
            assertThat(second.answer(ACCEPT).text("/call/status")).isEqualTo("completed");
            assertThat(scene.server.effects()).hasSize(1);
        }
    }

    @Test
    void finishedLinksRetryTheCallOnce() {
        try (var scene = new Scene(ScriptedServer.legacy())) {
            var paused = scene.pause("links");
            assertThat(paused.request().text("/questions/0/acceptOn")).isEqualTo("finished");

            assertThat(paused.answer(APPROVE).text("/call/result/content/0/text")).isEqualTo("done");
            assertThat(scene.server.calls()).hasSize(2);
        }
    }

    @Test
    void linksThatTheServerReportsAsFinishedNeedNoAnswer() {
        try (var scene = new Scene(ScriptedServer.legacy())) {
            scene.server.once("tools/call", request -> request.respond(200, "application/json",
                    """
                            {"jsonrpc":"2.0","id":$id,"error":{"code":-32042,"message":"Connect first","data":{"elicitations":[
                             {"mode":"url","elicitationId":"e1","message":"Connect","url":"https://example.com/connect"}]}}}"""));
            var paused = scene.pause("act");

            scene.server.push("""
                    {"jsonrpc":"2.0","method":"notifications/elicitation/complete","params":{"elicitationId":"e1"}}""");

            assertThat(paused.ended().text("/result/content/0/text")).isEqualTo("done");
            assertThat(paused.request().text("/status")).as("nobody's decision is invented").isEqualTo("withdrawn");
            assertThat(scene.server.calls()).hasSize(2);
        }
    }

    @Test
    void declinedLinksEndTheCallWithNoRetry() {
        try (var scene = new Scene(ScriptedServer.legacy())) {
            var answered = scene.pause("links").answer(DECLINE);

            assertThat(answered.text("/call/status")).isEqualTo("denied");
            assertThat(answered.text("/call/error/code")).isEqualTo("declined");
            assertThat(scene.server.calls()).hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ROUND_TRIP", "ON_THE_CALLS_STREAM"})
    void aTaskAsksAndGoesOn(Way way) {
        try (var scene = new Scene(way.server())) {
            var answered = scene.pause("task").answer(ACCEPT);

            assertThat(answered.text("/call/result/structuredContent/content/reason")).isEqualTo("because");
            assertThat(scene.server.calls()).hasSize(1);
            assertThat(scene.server.effects()).hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ROUND_TRIP", "ON_THE_CALLS_STREAM"})
    void aCancelledTaskIsCancelledAtItsServer(Way way) {
        try (var scene = new Scene(way.server())) {
            assertThat(scene.pause("task").answer(CANCEL).text("/call/status")).isEqualTo("cancelled");

            eventually(() -> assertThat(scene.server.received("tasks/cancel")).isNotEmpty());
            assertThat(scene.server.effects()).isEmpty();
        }
    }

    @Test
    void aRoundWithOnlyStateAsksNobodyButPassesTheGate() {
        try (var scene = new Scene(ScriptedServer.modern())) {
            String onlyState = "{\"resultType\":\"input_required\",\"requestState\":\"s\"}";
            scene.server.once("tools/call", request -> request.result(onlyState))
                    .once("tools/call", request -> request.result("{\"content\":[]}"))
                    .once("tools/call", request -> {
                        scene.consent("act", "deny");
                        request.result(onlyState);
                    });

            assertThat(scene.call("act").text("/status")).isEqualTo("completed");
            assertThat(scene.call("act").text("/status")).isEqualTo("denied");
            assertThat(scene.server.calls()).hasSize(3);
        }
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void samplingIsForTheApplicationAlone(Way way) {
        try (var scene = new Scene(way.server()).configure(Map.of("enable", List.of("sampling")))) {
            var paused = scene.pause("sample");
            String path = "/input-requests/" + paused.requestId;
            String result = """
                    {"action":"accept","values":{"role":"assistant","model":"m","content":{"type":"text","text":"Hi"}}}""";
            assertThat(paused.started.text("/inputRequest/questions/0/params/maxTokens")).isEqualTo("9");

            TestClient browser = scene.tenant.mcp(scene.tenant.browserToken("ada"));
            assertThat(browser.get("/input-requests").at("/requests")).isEmpty();
            browser.post(path, result).expect(404);
            scene.tenant.mcp(scene.tenant.newKey("answer")).post(path, result).expect(403);
            scene.tenant.agent().post(path, APPROVE).expectProblem(422, "invalid_answer");

            assertThat(scene.tenant.agent().post(path, result).text("/call/result/content/0/text")).contains("Hi");
        }
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void rootsAreAQuestionWhereTheEndpointEnablesThem(Way way) {
        try (var scene = new Scene(way.server()).configure(Map.of("enable", List.of("roots")))) {
            var answered = scene.pause("roots")
                    .answer("{\"action\":\"accept\",\"values\":{\"roots\":[{\"uri\":\"file:///project\"}]}}");

            assertThat(answered.text("/call/result/content/0/text")).contains("file:///project");
        }
    }

    @Test
    void anUnmodifiedJavaSdkServerAsksAndGoesOn() {
        try (var sdk = SdkServer.start(); var scene = new Scene(ScriptedServer.modern())) {
            scene.configure(Map.of("url", sdk.url())).consent("*", "allow");

            assertThat(scene.pause("confirm").answer(DECLINE).text("/call/result/content/0/text")).isEqualTo("decline");
            assertThat(scene.pause("confirm").answer(CANCEL).text("/call/status")).isEqualTo("cancelled");
            assertThat(scene.pause("confirm").answer(ACCEPT).text("/call/result/content/0/text")).isEqualTo("done");
            assertThat(sdk.effects()).singleElement().hasToString("{\"order\":7}");
        }
    }

    @Test
    void aRoundThatIsTurnedAwayAfterTheServerTookTheCallIsTriedAgain() {
        try (var scene = new Scene(ScriptedServer.modern())) {
            scene.server
                    .once("tools/call", r -> r.result("{\"resultType\":\"input_required\",\"requestState\":\"s\"}"))
                    .once("tools/call", request -> request.respond(429))
                    .once("tools/call", request -> request.result("{\"content\":[]}"));

            assertThat(scene.call("act").text("/status")).isEqualTo("completed");
        }
    }
}
