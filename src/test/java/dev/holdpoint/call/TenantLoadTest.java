package dev.holdpoint.call;

import static dev.holdpoint.call.Scene.ACCEPT;
import static dev.holdpoint.call.Scene.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class TenantLoadTest {

    private static TestNode node;

    @BeforeAll
    static void start() {
        node = TestNode.start("holdpoint.limits.calls-in-flight=2", "holdpoint.limits.held-streams=1",
                "holdpoint.limits.pending-requests=3", "holdpoint.limits.waiting-polls=1");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void aTenantWithADeadServerFillsOnlyItsOwnShare() {
        try (var stuck = new Scene(node, ScriptedServer.modern());
                var other = new Scene(node, ScriptedServer.modern())) {
            stuck.startSlowCall();
            stuck.startSlowCall();

            assertThat(stuck.call("echo").expectProblem(429, "limit_exceeded")).contains("2 calls in flight");
            other.call("echo").expect(200);

            stuck.server.finishSlowCalls();
            eventually(() -> stuck.call("echo").expect(200));
        }
    }

    @Test
    void aStreamPastTheLimitIsReleased() {
        try (var scene = new Scene(node, ScriptedServer.legacy())) {
            var held = scene.pause("confirm");

            assertThat(scene.call("confirm").text("/error/code")).isEqualTo("too_many_held_streams");

            eventually(() -> assertThat(scene.server.openAsks()).isOne());
            assertThat(held.answer(ACCEPT).text("/call/status")).isEqualTo("completed");
        }
    }

    @Test
    void linksPastTheLimitWaitWithNobodyListening() {
        try (var scene = new Scene(node, ScriptedServer.legacy())) {
            scene.pause("confirm");

            var links = scene.pause("links");

            assertThat(links.answer(Scene.APPROVE).text("/call/status")).isEqualTo("completed");
        }
    }

    @Test
    void linksWhoseStandingStreamIsGoneHoldNothing() {
        try (var scene = new Scene(node, ScriptedServer.legacy())) {
            var links = scene.pause("links");

            scene.server.forget();

            eventually(() -> assertThat(node.bean(Attempts.class).of(UUID.fromString(links.callId))).isEmpty());
            scene.pause("confirm");
            assertThat(links.answer(Scene.APPROVE).text("/call/status")).isEqualTo("completed");
        }
    }

    @Test
    void aPollPastTheLimitIsRefusedAndTheOthersAreServed() {
        try (var scene = new Scene(node, ScriptedServer.modern())) {
            TestClient inbox = scene.tenant.mcp().header("If-None-Match",
                    scene.tenant.mcp().get("/input-requests").header("ETag"));
            var one = inbox.async(client -> client.get("/input-requests?wait=60"));
            var other = inbox.async(client -> client.get("/input-requests?wait=60"));

            one.applyToEither(other, first -> first).join().expectProblem(503, "too_many_polls");
            scene.pause("confirm");

            assertThat(List.of(one.join().status(), other.join().status())).containsExactlyInAnyOrder(200, 503);
            eventually(() -> inbox.get("/input-requests?wait=60").expect(200));
        }
    }

    @Test
    void aFullInboxRefusesNewCallsButNotAnswers() {
        try (var scene = new Scene(node, ScriptedServer.modern())) {
            var paused = new ArrayList<Scene.Paused>();
            // An attempt gives up its share a moment after its caller hears of the pause.
            IntStream.range(0, 3).forEach(_ -> eventually(() -> paused.add(scene.pause("confirm"))));

            assertThat(scene.call("echo").expectProblem(429, "limit_exceeded")).contains("3 pending requests");

            paused.getFirst().answer(ACCEPT).expect(200);
            eventually(() -> scene.call("echo").expect(200));
        }
    }
}
