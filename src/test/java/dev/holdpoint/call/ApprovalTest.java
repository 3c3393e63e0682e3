package dev.holdpoint.call;

import static dev.holdpoint.call.Scene.ACCEPT;
import static dev.holdpoint.call.Scene.APPROVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ApprovalTest {

    private final Scene scene = new Scene(ScriptedServer.modern()).consent("*", "ask");

    @AfterEach
    void stop() {
        scene.close();
    }

    @Test
    void anApprovalShowsTheExactArgumentsAndComesBeforeAnythingIsSent() {
        String arguments = "{\"amount\":19.990,\"id\":123456789012345678901234567890,\"to\":\"Zoë 🙂\"}";
        var call = scene.tenant.agent().post("/calls",
                "{\"endpoint\":\"shop\",\"tool\":\"act\",\"arguments\":" + arguments + "}");

        assertThat(call.expect(202).text("/inputRequest/questions/0/kind")).isEqualTo("approval");
        assertThat(call.text("/inputRequest/questions/0/description")).isEqualTo("The act tool");
        String path = "/input-requests/" + call.text("/inputRequest/id");
        assertThat(scene.tenant.mcp().get(path).at("/questions/0/arguments")).hasToString(arguments);
        assertThat(scene.server.calls()).isEmpty();

        assertThat(scene.tenant.mcp().post(path, APPROVE).text("/call/status")).isEqualTo("completed");
        assertThat(scene.server.calls()).singleElement()
                .satisfies(sent -> assertThat(sent.params().path("arguments")).hasToString(arguments));
    }

    @Test
    void aDeclinedApprovalTellsTheAgentWhy() {
        var paused = scene.pause("act");

        paused.answer("{\"action\":\"decline\",\"reason\":\"Wrong order.\"}").expect(200);

        assertThat(paused.call().text("/status")).isEqualTo("denied");
        assertThat(paused.call().text("/notice")).contains("Wrong order.", "do not report it as done");
        assertThat(scene.server.calls()).isEmpty();
    }

    @Test
    void anApprovalCoversEveryRoundOfItsCallAndNoOtherCall() {
        var form = scene.pause("confirm").answerAndPause(APPROVE);

        assertThat(form.request().text("/questions/0/kind")).isEqualTo("form");
        assertThat(form.answer(ACCEPT).text("/call/status")).isEqualTo("completed");
        assertThat(scene.pause("confirm").request().text("/questions/0/kind")).isEqualTo("approval");
    }

    @Test
    void aDenyRuleWinsOverAnApproval() {
        var paused = scene.pause("act");
        scene.consent("act", "deny");

        assertThat(paused.answer(APPROVE).text("/call/error/code")).isEqualTo("consent_denied");
        assertThat(scene.call("act").expect(200).text("/status")).isEqualTo("denied");
        assertThat(scene.server.calls()).isEmpty();
    }

    @Test
    void allowingEverythingDoesNotCoverADestructiveTool() {
        scene.consent("*", "allow");
        assertThat(scene.pause("wipe").request().text("/questions/0/annotations/destructiveHint")).isEqualTo("true");

        scene.consent("wipe", "allow");
        assertThat(scene.call("wipe").text("/status")).isEqualTo("completed");
    }

    @Test
    void anApprovalThatFindsNoServerCanBeGivenAgain() {
        var paused = scene.pause("act");
        scene.server.stop();

        paused.answer(APPROVE).expectProblem(503, "not_delivered");

        scene.server.start();
        Scene.eventually(() -> paused.answer(APPROVE).expect(200));
        assertThat(scene.server.effects()).hasSize(1);
    }

    @Test
    void aRememberedApprovalCoversItsSubjectAndConversation() {
        scene.pause("act").answer("{\"action\":\"accept\",\"values\":{\"remember\":\"conversation\"}}").expect(200);

        scene.call("act").expect(200);
        scene.call("act", Map.of("conversation", "another")).expect(202);
        scene.call("act", Map.of("subject", "bob")).expect(202);
    }

    @Test
    void anApprovalTakesNoOtherValues() {
        var paused = scene.pause("act");

        paused.answer("{\"action\":\"accept\",\"values\":{\"order\":8}}").expectProblem(422, "invalid_answer");
        paused.answer("{\"action\":\"accept\",\"values\":{\"remember\":true}}").expectProblem(422, "invalid_answer");
        assertThat(scene.server.calls()).isEmpty();
    }

    @Test
    void nobodyIsAskedToApproveAToolThatDoesNotExist() {
        assertThat(scene.call("imagined").expect(200).text("/error/code")).isEqualTo("unknown_tool");
    }

    @Test
    void anApprovalIsNotRememberedForAToolThatChangedMeanwhile() {
        var paused = scene.pause("act");
        scene.server.tool("act", "{\"annotations\":{\"destructiveHint\":true}}", _ -> ToolCall.text("wiped"));
        TestNode.shared().clock().advance(Duration.ofMinutes(2));
        Scene.eventually(() -> assertThat(scene.pause("act").request().at("/questions/0/annotations")).isNotEmpty());

        paused.answer("{\"action\":\"accept\",\"values\":{\"remember\":\"always\"}}").expect(200);

        scene.call("act").expect(202);
    }
}
