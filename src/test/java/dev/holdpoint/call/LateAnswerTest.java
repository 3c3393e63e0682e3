package dev.holdpoint.call;

import static dev.holdpoint.call.Scene.ACCEPT;
import static dev.holdpoint.call.Scene.ACCEPT_AND_RERUN;
import static dev.holdpoint.call.Scene.DECLINE;
import static dev.holdpoint.call.Scene.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ScriptedServer.Trait;
import dev.holdpoint.testing.servers.ToolCall;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LateAnswerTest {

    private static final String FORM = "{\"type\":\"object\",\"properties\":{\"reason\":{\"type\":\"string\"}}}";

    /** How a server comes to forget its question. */
    enum Lapse {
        TIMED_OUT_ASK, STALE_REQUEST_STATE, DEAD_SESSION, RESTARTED_SERVER, CUT_STREAM;

        ScriptedServer server() {
            return this == STALE_REQUEST_STATE ? ScriptedServer.modern() : ScriptedServer.legacy();
        }

        void befall(Scene scene, Scene.Paused paused) {
            switch (this) {
                case TIMED_OUT_ASK, STALE_REQUEST_STATE -> scene.server.timeOutAsks();
                case DEAD_SESSION -> scene.server.once("response", request -> request.respond(404));
                case CUT_STREAM -> scene.server.cutStreams();
                case RESTARTED_SERVER -> {
                    scene.server.stop();
                    scene.server.forget();
                    scene.server.start();
                }
            }
            if (this != STALE_REQUEST_STATE && this != DEAD_SESSION) {
                paused.awaitNeedsRerun();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Lapse.class)
    void aLateAnswerRunsTheToolOnceThePersonConfirms(Lapse lapse) {
        try (var scene = new Scene(lapse.server())) {
            var paused = scene.pause("confirm");
            String deadline = paused.request().text("/expiresAt");
            lapse.befall(scene, paused);

            paused.answer(ACCEPT).expectProblem(409, "rerun_confirmation_required");

            assertThat(paused.request().text("/status")).isEqualTo("pending");
            assertThat(paused.request().text("/expiresAt")).isEqualTo(deadline);
            assertThat(paused.request().text("/notice")).contains("runs the tool again");
            assertThat(scene.server.effects()).isEmpty();

            var answered = paused.answer(ACCEPT_AND_RERUN).expect(200);

            assertThat(answered.text("/call/result/structuredContent/content/reason")).isEqualTo("because");
            assertThat(scene.server.effects()).hasSize(1);
            assertThat(paused.eventTypes()).containsOnlyOnce("input_request.created", "call.rerun", "call.completed");
            eventually(() -> assertThat(scene.server.openAsks()).isZero());
        }
    }

    @ParameterizedTest
    @EnumSource(Lapse.class)
    void anEndpointMayAlwaysRerun(Lapse lapse) {
        try (var scene = new Scene(lapse.server()).configure(Map.of("rerun", "always"))) {
            var paused = scene.pause("confirm");
            lapse.befall(scene, paused);

            assertThat(paused.answer(ACCEPT).text("/call/status")).isEqualTo("completed");
            assertThat(scene.server.effects()).hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource(Lapse.class)
    void decliningTheRerunEndsTheCall(Lapse lapse) {
        try (var scene = new Scene(lapse.server())) {
            var paused = scene.pause("confirm");
            lapse.befall(scene, paused);

            var answered = paused.answer(DECLINE).expect(200);

            assertThat(answered.text("/call/status")).isEqualTo("denied");
            assertThat(answered.text("/call/error/code")).isEqualTo("declined");
            assertThat(scene.server.effects()).isEmpty();
        }
    }

    @Test
    void anEndpointThatNeverRerunsEndsTheCallInstead() {
        try (var stale = new Scene(ScriptedServer.modern()).configure(Map.of("rerun", "never"));
                var cut = new Scene(ScriptedServer.legacy()).configure(Map.of("rerun", "never"))) {
            var forgotten = stale.pause("confirm");
            var lost = cut.pause("confirm");
            stale.server.forget();
            cut.server.cutStreams();

            assertThat(forgotten.answer(ACCEPT_AND_RERUN).text("/call/status")).isEqualTo("failed");
            assertThat(lost.ended().text("/status")).isEqualTo("outcome_unknown");
            assertThat(lost.request().text("/status")).isEqualTo("withdrawn");
            assertThat(stale.server.effects()).isEmpty();
            assertThat(cut.server.calls()).hasSize(1);
        }
    }

    @Test
    void afterALostStreamEveryNoticeSaysThatTheToolMayHaveGoneOn() {
        try (var scene = new Scene(ScriptedServer.legacy())) {
            var paused = scene.pause("confirm");
            Lapse.CUT_STREAM.befall(scene, paused);

            assertThat(List.of(paused.request().text("/notice"), paused.call().text("/notice"),
                    paused.answer(DECLINE).text("/call/notice"))).allMatch(it -> it.contains("gone on by itself"));
        }
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void aRerunThatAsksSomethingElseIsANewRequest(Way way) {
        try (var scene = new Scene(way.server())) {
            var price = new AtomicInteger(40);
            scene.server.tool("buy", call -> call.ask(ToolCall.form("Pay " + price.get() + "?", FORM)));
            var paused = scene.pause("buy");
            price.set(90);
            scene.server.timeOutAsks();
            if (way != Way.ROUND_TRIP) {
                paused.awaitNeedsRerun();
            }

            var fresh = paused.answerAndPause(ACCEPT_AND_RERUN);

            assertThat(fresh.request().text("/questions/0/message")).isEqualTo("Pay 90?");
            assertThat(scene.answersReceived()).as("only the try with the stale state")
                    .hasSize(way == Way.ROUND_TRIP ? 1 : 0);
        }
    }

    @Test
    void aServerThatGoesOnByItselfWithdrawsTheRequest() {
        try (var scene = new Scene(ScriptedServer.legacy())) {
            scene.server.tool("impatient", call -> {
                try {
                    return call.ask(ToolCall.form("Sure?", FORM));
                } catch (ToolCall.TimedOut _) {
                    return ToolCall.text("used the default");
                }
            });
            var paused = scene.pause("impatient");

            scene.server.timeOutAsks();

            assertThat(paused.ended().text("/status")).isEqualTo("completed");
            assertThat(paused.call().text("/notice")).contains("went on without an answer");
            assertThat(paused.answer(ACCEPT).expect(409).text("/requestStatus")).isEqualTo("withdrawn");
        }
    }

    @Test
    void aServerThatAsksAnewReplacesTheRequest() {
        try (var scene = new Scene(ScriptedServer.legacy())) {
            scene.server.tool("persistent", call -> {
                try {
                    return call.ask(ToolCall.form("Sure?", FORM));
                } catch (ToolCall.TimedOut _) {
                    return call.ask(ToolCall.form("Still there?", FORM));
                }
            });
            var paused = scene.pause("persistent");

            scene.server.timeOutAsks();

            eventually(() -> assertThat(paused.call().at("/inputRequest/questions/0/message").asString(""))
                    .isEqualTo("Still there?"));
            assertThat(paused.request().text("/status")).isEqualTo("withdrawn");
        }
    }

    @Test
    void aTimeoutThatCrossesTheAnswerIsSaidAndNeverRunAgain() {
        try (var scene = new Scene(ScriptedServer.legacy()).configure(Map.of("rerun", "always"))) {
            var paused = scene.pause("confirm");
            scene.server.once("response", request -> {
                scene.server.timeOutAsks();
                request.respond(202);
            });

            var answered = paused.answer(ACCEPT).expect(200);

            assertThat(answered.text("/call/result/isError")).isEqualTo("true");
            assertThat(answered.text("/call/notice")).contains("may not have been used");
            assertThat(scene.server.calls()).hasSize(1);
        }
    }

    @Test
    void anAnswerThatFindsNoServerReopensItsRequest() {
        try (var scene = new Scene(ScriptedServer.modern())) {
            var paused = scene.pause("confirm");
            scene.server.stop();

            paused.answer(ACCEPT).expectProblem(503, "not_delivered");

            assertThat(paused.request().text("/status")).isEqualTo("pending");
            assertThat(paused.request().text("/needsRerun")).isEqualTo("false");
            scene.server.start();
            eventually(() -> paused.answer(ACCEPT).expect(200));
            assertThat(scene.server.effects()).hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void anAnswerWhoseCredentialIsRefusedReopensItsRequest(Way way) {
        try (var scene = new Scene(way.server().requireBearer("first-token")).bearer("first-token", "")) {
            var paused = scene.pause("confirm");
            scene.server.requireBearer("second-token");

            assertThat(paused.answer(ACCEPT).expectProblem(503, "not_delivered")).contains("credential");

            assertThat(paused.request().text("/questions/0/message")).isEqualTo("Go ahead?");
            scene.bearer("second-token", "");
            assertThat(paused.answer(ACCEPT).text("/call/status")).isEqualTo("completed");
            assertThat(scene.server.effects()).hasSize(1);
        }
    }

    @Test
    void aResumableStreamThatIsCutNeedsNoRerun() {
        try (var scene = new Scene(ScriptedServer.legacy(Trait.RESUMABLE))) {
            var paused = scene.pause("confirm");

            scene.server.cutStreams();

            assertThat(paused.answer(ACCEPT).text("/call/status")).isEqualTo("completed");
            assertThat(scene.server.calls()).hasSize(1);
            assertThat(scene.server.effects()).hasSize(1);
        }
    }

    @Test
    void aResumableStreamThatCannotBeResumedAfterAllWarnsLikeALostOne() {
        try (var node = TestNode.start(); var scene = new Scene(node, ScriptedServer.legacy(Trait.RESUMABLE))) {
            var paused = scene.pause("confirm");
            node.restart();
            scene.server.forget();
            assertThat(paused.request().text("/needsRerun")).isEqualTo("false");

            paused.answer(ACCEPT).expectProblem(409, "rerun_confirmation_required");

            assertThat(List.of(paused.request().text("/notice"), paused.call().text("/notice")))
                    .allMatch(it -> it.contains("gone on by itself"));
            assertThat(scene.answersReceived()).isEmpty();
        }
    }

    @Test
    void anAgentCannotConfirmARerun() {
        try (var scene = new Scene(ScriptedServer.legacy()).configure(Map.of("enable", List.of("roots")))) {
            var paused = scene.pause("roots");
            Lapse.TIMED_OUT_ASK.befall(scene, paused);

            scene.tenant.agent().post("/input-requests/" + paused.requestId,
                    "{\"action\":\"accept\",\"values\":{\"roots\":[]},\"rerun\":true}").expect(403);

            assertThat(scene.server.calls()).hasSize(1);
        }
    }

    @Test
    void anAnswerThatIsRefusedAfterACheckpointCanBeGivenAgain() {
        try (var scene = new Scene(ScriptedServer.legacy(Trait.RESUMABLE))) {
            var paused = scene.pause("confirm");
            scene.server.once("response", request -> {
                eventually(() -> assertThat(paused.eventTypes()).contains("input_request.accepted"));
                int claimed = paused.call().at("/version").asInt();
                // The checkpoint has no event. Should it have come already, the wait runs out.
                scene.tenant.agent().get("/calls/" + paused.callId + "?wait=2&after=" + claimed);
                request.respond(429);
            });
            paused.answer(ACCEPT).expectProblem(503, "not_delivered");

            assertThat(paused.answer(ACCEPT).text("/call/status")).isEqualTo("completed");
            assertThat(scene.server.calls()).hasSize(1);
        }
    }

    @Test
    void aTaskThatNobodyWatchedMayHaveGoneOn() {
        try (var scene = new Scene(ScriptedServer.modern())) {
            assertThat(scene.pause("task").answer(Scene.CANCEL).text("/call/notice")).contains("gone on by itself");
            assertThat(scene.pause("confirm").answer(Scene.CANCEL).text("/call/notice")).doesNotContain("gone on");
        }
    }

    @Test
    void aTaskThatIsForgottenMayHaveGoneOn() {
        try (var scene = new Scene(ScriptedServer.modern())) {
            var paused = scene.pause("task");
            var neverRerun = scene.pause("task");
            scene.server.forget();

            assertThat(paused.answer(ACCEPT).expectProblem(409, "rerun_confirmation_required"))
                    .contains("gone on by itself");
            assertThat(paused.call().text("/notice")).contains("gone on by itself");
            scene.configure(Map.of("rerun", "never"));
            assertThat(neverRerun.answer(ACCEPT).text("/call/status")).isEqualTo("outcome_unknown");
        }
    }

    @Test
    void aTaskThatIsSeenToHaveFailedHasNotGoneOn() {
        try (var scene = new Scene(ScriptedServer.modern())) {
            var paused = scene.pause("task");
            scene.server.always("tasks/get", get -> get.result("{\"status\":\"failed\"}"));

            assertThat(paused.answer(ACCEPT).expectProblem(409, "rerun_confirmation_required"))
                    .doesNotContain("gone on");
        }
    }
}
