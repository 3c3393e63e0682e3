package dev.holdpoint.chaos;

import static dev.holdpoint.chaos.Scene.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.cluster.Node;
import dev.holdpoint.cluster.NodeStatus;
import dev.holdpoint.cluster.Nodes;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Calls that pass between two nodes, of which one gets no NOTIFY. The last test stops that one. */
@TestMethodOrder(OrderAnnotation.class)
class TwoNodesTest {

    private static TestNode hearing;
    private static TestNode deaf;

    @BeforeAll
    static void start() {
        hearing = TestNode.start("spring.datasource.hikari.connection-timeout=3000", "holdpoint.calls.sweep=false");
        deaf = hearing.startPeer("holdpoint.cluster.listen=false", "holdpoint.calls.sweep=false",
                "spring.lifecycle.timeout-per-shutdown-phase=60s");
    }

    @AfterAll
    static void stop() {
        Stream.of(deaf, hearing).forEach(TestNode::close);
    }

    @Test
    @Order(1)
    void waitersWakeWithHintsAndWithout() {
        try (var scene = new Scene(hearing)) {
            scene.assertWakesAcross(hearing, deaf);
            scene.assertWakesAcross(deaf, hearing);
        }
    }

    @Test
    @Order(2)
    void aCallIsNotReportedExpiredWhileATimelyAnswerCommits() throws SQLException {
        try (var scene = new Scene(hearing); Connection slowCommit = hearing.database().dataSource().getConnection()) {
            TestResponse paused = scene.ask(hearing, Kind.ROUND, "timely");
            slowCommit.setAutoCommit(false);
            slowCommit.createStatement().execute("select from call where status = 'input_required' for update");
            var answer = scene.on(hearing).async(_ -> scene.accept(hearing, paused, false));
            until(() -> hearing.jdbc().sql("""
                    select count(*) > 0 from pg_stat_activity
                    where datname = current_database() and wait_event = 'transactionid'
                    """).query(Boolean.class).single());
            hearing.clock().advance(Duration.ofHours(1));

            var read = scene.on(deaf).async(_ -> scene.read(deaf, paused, 0));
            read.copy().completeOnTimeout(null, 500, TimeUnit.MILLISECONDS).join();
            slowCommit.commit();

            assertThat(read.join().text("/status")).isIn("working", "completed");
            scene.assertDidOnce("timely", answer.join(), "/call");
        }
    }

    @Test
    @Order(3)
    void whileTheDatabaseIsDownNothingIsDispatchedAndNoResultIsLost() {
        try (var scene = new Scene(hearing)) {
            TestResponse paused = scene.ask(hearing, Kind.IN_BAND, "paused");
            CompletableFuture<Void> hold = scene.tools().hold("running");
            var waiting = scene.on(hearing).async(_ -> scene.call(hearing, Kind.PLAIN, "running", 3));
            until(() -> !scene.tools().effects("running").isEmpty());

            hearing.database().goDown();
            TestResponse running;
            try {
                // A refusal would have its caller start the call again.
                running = waiting.join().expect(202);
                hold.complete(null);
                scene.call(hearing, Kind.PLAIN, "refused", 0).expectProblem(503, "database_unavailable");
                scene.accept(hearing, paused, false).expectProblem(503, "database_unavailable");
            } finally {
                hearing.database().comeBack();
            }
            until(() -> scene.read(hearing, running, 0).status() == 200
                    && scene.read(deaf, running, 0).status() == 200);

            assertThat(scene.tools().effects("refused")).isEmpty();
            assertThat(scene.tools().effects("paused")).isEmpty();
            scene.assertDidOnce("running", scene.read(hearing, running, 60), "");
            scene.assertDidOnce("paused", scene.accept(hearing, paused, false).expect(200), "/call");
        }
    }

    @Test
    @Order(4)
    void aStoppingNodeFinishesItsCallsAndLeavesItsAsksAnswerable() {
        try (var scene = new Scene(hearing)) {
            TestResponse held = scene.ask(deaf, Kind.IN_BAND, "held");
            TestResponse resumable = scene.ask(deaf, Kind.IN_BAND_RESUMABLE, "resumable");
            CompletableFuture<Void> hold = scene.tools().hold("running");
            var running = scene.on(deaf).async(_ -> scene.call(deaf, Kind.PLAIN, "running", 60));
            var stream = scene.on(deaf).header("Accept", "text/event-stream").stream("GET", "/events", null);
            until(() -> !scene.tools().effects("running").isEmpty());

            var stopped = CompletableFuture.runAsync(deaf::stop, Thread::startVirtualThread);
            until(() -> hearing.bean(Nodes.class).list().stream().anyMatch(NodeStatus::draining));
            deaf.actuator().get("/health/readiness").expect(503);
            hold.complete(null);

            scene.assertDidOnce("running", running.join().expect(200), "");
            assertThat(stream.body().toList()).as("a stream that has ended cleanly").isNotEmpty();
            stopped.join();
            assertThat(hearing.bean(Nodes.class).list()).extracting(NodeStatus::id)
                    .containsExactly(hearing.bean(Node.class).id());
            scene.assertDidOnce("resumable", scene.accept(hearing, resumable, false).expect(200), "/call");
            scene.accept(hearing, held, false).expectProblem(409, "rerun_confirmation_required");
            scene.assertDidOnce("held", scene.accept(hearing, held, true).expect(200), "/call");
        }
    }
}
