package dev.holdpoint.call;

import static dev.holdpoint.call.Scene.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.Received;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A server that never stops talking meets a limit, and meanwhile holds up nobody else. */
class EndlessStreamsTest {

    private static final int MAX_RESPONSE = 256 * 1024;
    private static final String NOTIFICATIONS = """
            data: {"jsonrpc":"2.0","method":"notifications/progress","params":{"progress":1}}

            data: {"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":"busy"}}

            """.repeat(250);

    @AutoClose
    private static final TestNode NODE = TestNode.start("holdpoint.egress.max-response=" + MAX_RESPONSE + "B");

    @ParameterizedTest
    @EnumSource(names = {"ROUND_TRIP", "ON_THE_CALLS_STREAM"})
    void notificationsWithoutEndMeetTheTimeout(Way way) {
        meetsTheTimeout(way, new Torrent("", NOTIFICATIONS, Duration.ZERO));
    }

    @ParameterizedTest
    @EnumSource(names = {"ROUND_TRIP", "ON_THE_CALLS_STREAM"})
    void aDrippingEventMeetsTheTimeout(Way way) {
        meetsTheTimeout(way, new Torrent("data: ", "x", Duration.ofMillis(20)));
    }

    @ParameterizedTest
    @EnumSource(names = {"ROUND_TRIP", "ON_THE_CALLS_STREAM"})
    void anEventWithoutEndMeetsTheSizeLimit(Way way) {
        var torrent = new Torrent("data: ", "x".repeat(8192), Duration.ZERO);
        try (var scene = new Scene(NODE, way.server().always("tools/call", torrent))) {
            assertCutOff(act(scene), torrent, "more than " + MAX_RESPONSE + " bytes (HOLDPOINT_EGRESS_MAX_RESPONSE)");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ROUND_TRIP", "ON_THE_CALLS_STREAM"})
    void aFloodHoldsUpNoOtherTenant(Way way) {
        // A call for each thread that carries virtual threads, so that none is left over for the other tenant.
        int calls = Runtime.getRuntime().availableProcessors();
        var torrent = new Torrent("", NOTIFICATIONS, Duration.ZERO);
        try (var flooded = new Scene(NODE, way.server().always("tools/call", torrent));
                var other = new Scene(NODE, ScriptedServer.modern())) {
            List<String> ids = Stream.generate(flooded::startSlowCall).limit(calls).toList();
            eventually(() -> assertThat(torrent.flowing).hasValue(calls));

            for (int i = 0; i < 3; i++) {
                assertThat(act(other).text("/status")).isEqualTo("completed");
            }

            assertThat(torrent.flowing).as("floods that still run").hasValue(calls);
            torrent.finishing = true;
            for (String id : ids) {
                assertThat(flooded.tenant.agent().get("/calls/" + id + "?wait=30").text("/status"))
                        .isEqualTo("completed");
            }
        }
    }

    private static void meetsTheTimeout(Way way, Torrent torrent) {
        try (var scene = new Scene(NODE, way.server().always("tools/call", torrent))) {
            scene.configure(Map.of("timeoutSeconds", 1));

            // On a busy machine the second can pass before the call reaches the server, which tests nothing.
            TestResponse call = await().atMost(Duration.ofMinutes(1)).until(() -> act(scene),
                    tried -> !tried.text("/status").equals("failed") && !scene.server.calls().isEmpty());

            assertThat(call.text("/error/code")).isEqualTo("timeout");
            assertCutOff(call, torrent, "timeoutSeconds");
        }
    }

    private static TestResponse act(Scene scene) {
        return scene.tenant.agent().post("/calls?wait=30", Scene.body("act", Map.of())).expect(200);
    }

    private static void assertCutOff(TestResponse call, Torrent torrent, String limit) {
        assertThat(call.text("/status")).isEqualTo("outcome_unknown");
        assertThat(call.text("/error/message")).contains(limit);
        eventually(() -> assertThat(torrent.hungUpOn).as("connections that the node closed").hasPositiveValue());
    }

    /** Repeats a piece until the node hangs up. At its own bounds it ends with no result, which fails every test. */
    private static final class Torrent implements Consumer<Received> {

        private static final int MAX_PIECES = 500_000;
        private static final Duration MAX_TIME = Duration.ofSeconds(40);

        final AtomicInteger flowing = new AtomicInteger();
        final AtomicInteger hungUpOn = new AtomicInteger();
        volatile boolean finishing;

        private final String opening;
        private final byte[] piece;
        private final Duration pause;

        Torrent(String opening, String piece, Duration pause) {
            this.opening = opening;
            this.piece = piece.getBytes(UTF_8);
            this.pause = pause;
        }

        /** On a platform thread, since a real server takes nothing from the node's virtual threads. */
        @Override
        public void accept(Received request) {
            Thread.ofPlatform().daemon().start(() -> {
                request.stream(opening);
                flowing.incrementAndGet();
                pour(request);
                flowing.decrementAndGet();
                request.hangUp();
            });
        }

        private void pour(Received request) {
            long start = System.nanoTime();
            for (int i = 0; i < MAX_PIECES && System.nanoTime() - start < MAX_TIME.toNanos(); i++) {
                if (finishing) {
                    request.stream("data: {\"jsonrpc\":\"2.0\",\"id\":$id,\"result\":{\"content\":[]}}\n\n");
                    return;
                }
                if (!request.write(piece)) {
                    hungUpOn.incrementAndGet();
                    return;
                }
                LockSupport.parkNanos(pause.toNanos());
            }
        }
    }
}
