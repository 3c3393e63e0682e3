package dev.holdpoint.call;

import static dev.holdpoint.call.Scene.ACCEPT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Who may see, answer and cancel a call. */
@ParameterizedClass
@EnumSource(names = {"ROUND_TRIP", "ON_THE_CALLS_STREAM"})
class ReachTest {

    private final Scene scene;
    private final Scene.Paused paused;
    private final String request;

    ReachTest(Way way) {
        scene = new Scene(way.server());
        paused = scene.pause("confirm");
        request = "/input-requests/" + paused.requestId;
    }

    @AfterEach
    void stop() {
        scene.close();
    }

    @Test
    void anotherTenantFindsNothing() {
        TestClient stranger = TestNode.shared().newTenant().mcp();

        assertFindsNothing(stranger);
        stranger.post("/calls", Scene.body("act", Map.of())).expect(404);
        assertThat(stranger.post("/calls/cancel", Map.of("conversation", "chat", "subject", "ada")).at("/calls"))
                .isEmpty();
        assertUntouched();
    }

    @Test
    void anotherInstanceFindsNothing() {
        scene.tenant.api().put("/v1/instances/other", Map.of()).expect(201);

        assertFindsNothing(scene.tenant.api().under("/v1/instances/other/mcp"));
        assertUntouched();
    }

    @Test
    void aKeyOfAnotherSubjectFindsNothingAndActsOnlyAsItself() {
        TestClient bob = scene.tenant.mcp(scene.tenant.newKeyFor("bob", "call", "answer"));

        assertFindsNothing(bob);
        bob.post("/calls/cancel", Map.of("conversation", "chat", "subject", "ada")).expect(404);
        assertThat(bob.post("/calls", Scene.body("echo", Map.of())).text("/subject")).isEqualTo("bob");
        assertUntouched();
    }

    @Test
    void anAgentCannotAnswer() {
        TestClient agent = scene.tenant.agent();

        agent.post(request, ACCEPT).expect(403);
        agent.get(request).expect(403);
        agent.get("/input-requests").expect(403);
        assertUntouched();
    }

    @Test
    void whoeverAnswersCannotCallOrSeeTheResult() {
        TestClient person = scene.tenant.mcp(scene.tenant.newKey("answer"));
        person.post("/calls", Scene.body("act", Map.of())).expect(403);
        person.get("/calls/" + paused.callId).expect(403);

        var answered = person.post(request, ACCEPT).expect(200);

        assertThat(answered.text("/call/status")).isEqualTo("completed");
        assertThat(answered.at("/call").has("result")).isFalse();
    }

    @Test
    void aBrowserTokenAnswersOnlyItsOwnSubject() {
        TestClient bob = scene.tenant.mcp(scene.tenant.browserToken("bob"));
        bob.post(request, ACCEPT).expect(404);
        assertThat(bob.get("/input-requests?subject=ada").at("/requests")).isEmpty();

        scene.tenant.mcp(scene.tenant.browserToken("ada")).post(request, ACCEPT).expect(200);
    }

    private void assertFindsNothing(TestClient client) {
        client.get("/calls/" + paused.callId).expect(404);
        client.post("/calls/" + paused.callId + "/cancel").expect(404);
        client.get(request).expect(404);
        client.post(request, ACCEPT).expect(404);
        assertThat(client.get("/calls?subject=ada").expect(200).at("/calls")).isEmpty();
        assertThat(client.get("/input-requests?subject=ada").expect(200).at("/requests")).isEmpty();
        assertThat(client.get("/events?callId=" + paused.callId).expect(200).at("/events")).isEmpty();
    }

    private void assertUntouched() {
        assertThat(paused.request().text("/status")).isEqualTo("pending");
        assertThat(scene.server.effects()).isEmpty();
    }
}
