package dev.holdpoint.chaos;

import static dev.holdpoint.chaos.Scene.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.JarNode;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class KilledNodeIT {

    @Test
    void anotherNodeTellsTheTruthAboutEachOfItsCalls() {
        try (TestNode survivor = TestNode.start();
                JarNode victim = JarNode.on(survivor.database()).patient().start();
                var scene = new Scene(victim)) {
            TestResponse answeredAtOnce = scene.ask(victim, Kind.IN_BAND, "at once");
            TestResponse answeredLate = scene.ask(victim, Kind.IN_BAND, "late");
            TestResponse resumable = scene.ask(victim, Kind.IN_BAND_RESUMABLE, "resumable");
            TestResponse round = scene.ask(victim, Kind.ROUND, "round");
            CompletableFuture<Void> hold = scene.tools().hold("running");
            TestResponse running = scene.call(victim, Kind.PLAIN, "running", 0);
            until(() -> !scene.tools().effects("running").isEmpty());

            victim.kill();
            long killed = System.nanoTime();
            hold.complete(null);

            // The lease is still good, but an answer posted now would run the tool with nobody listening.
            scene.accept(survivor, answeredAtOnce, false).expectProblem(409, "rerun_confirmation_required");
            assertThat(scene.tools().effects("at once")).isEmpty();
            scene.assertDidOnce("at once", scene.accept(survivor, answeredAtOnce, true), "/call");
            scene.assertDidOnce("round", scene.accept(survivor, round, false), "/call");

            TestResponse lost = scene.read(survivor, running, 60);
            System.out.println(
                    "Recovered " + Duration.ofNanos(System.nanoTime() - killed).toMillis() + " ms after the kill");
            assertThat(lost.text("/status")).isEqualTo("outcome_unknown");
            assertThat(lost.text("/error/code")).isEqualTo("node_lost");
            assertThat(scene.tools().effects("running")).hasSize(1);

            until(() -> scene.read(survivor, answeredLate, 0).at("/inputRequest/needsRerun").asBoolean());
            survivor.clock().advance(Duration.ofMinutes(20));
            scene.assertDidOnce("resumable", scene.accept(survivor, resumable, false), "/call");
            scene.assertDidOnce("late", scene.accept(survivor, answeredLate, true), "/call");
            assertThat(scene.trail(survivor, answeredLate)).containsSubsequence("call.started", "input_request.created",
                    "input_request.needs_rerun", "input_request.accepted", "call.rerun", "call.completed");
        }
    }
}
