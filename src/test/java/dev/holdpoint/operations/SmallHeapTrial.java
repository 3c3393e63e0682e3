package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.Certificate;
import dev.holdpoint.testing.JarNode;
import dev.holdpoint.testing.TestDatabase;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What is within each limit must not end a node together. It is slow and needs the jar and 20,000 open files, so it runs
 * only by name: {@code ./mvnw test -Dtest=SmallHeapTrial}.
 */
class SmallHeapTrial {

    private static final String LARGE = "x".repeat(31 << 20);
    private static final int MORE_THAN_FIT = 6000;
    private static final Certificate CERTIFICATE = Certificate.create();

    @AutoClose
    private static final JarNode NODE = JarNode.on(TestDatabase.create())
            .withJvmOptions("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+ExitOnOutOfMemoryError",
                    "-Djavax.net.ssl.trustStore=" + CERTIFICATE.store(),
                    "-Djavax.net.ssl.trustStorePassword=" + Certificate.PASSWORD)
            .start();
    private static final long IDLE = liveKibibytes();

    @ParameterizedTest
    @EnumSource
    void aTenantThatTakesAllItCanLeavesTheNodeServing(Hoard.Kind kind) throws IOException {
        takeAll(kind.name(), new Hoard(NODE, kind));
    }

    @ParameterizedTest
    @EnumSource(names = {"CALLS_IN_FLIGHT", "HELD_ASKS_WITH_STANDING_STREAMS"})
    void soDoesOneWhoseServerIsOnHttps(Hoard.Kind kind) throws IOException {
        takeAll(kind + " on https", new Hoard(NODE, kind, CERTIFICATE));
    }

    /** Prints what each really takes, which is where {@code Weights} come from. */
    private static void takeAll(String kind, Hoard hoard) throws IOException {
        try (hoard; var server = ScriptedServer.legacy()) {
            hoard.takeAll(MORE_THAN_FIT);
            long live = liveKibibytes();
            System.out.printf("%s: refused within %d; %d MiB live; each takes %d KiB and weighs %d%n", kind,
                    hoard.sent(),
                    live >> 10, (live - IDLE) / hoard.sent(), (Hoard.heldBytes(NODE) >> 10) / hoard.sent());

            NODE.actuator().get("/health/readiness").expect(200);
            Agent other = Agent.of(NODE.newTenant(), server);
            other.finish(other.pause("bob"));
            hoard.answer();
        }
    }

    @Test
    void idleConnectionsFitBesideAFullBudget() throws IOException {
        try (var crowd = new Crowd()) {
            connect(crowd, 12_000);
            takeAll("INBOX_POLLS beside idle connections", new Hoard(NODE, Hoard.Kind.INBOX_POLLS));
        }
    }

    /** In this heap the limit is 16,384. */
    @Test
    void connectionsPastTheLimitWaitToBeAccepted() throws IOException {
        try (var late = new Crowd()) {
            try (var crowd = new Crowd()) {
                connect(crowd, 16_000);
                System.out.printf("16000 idle connections: each takes %d bytes%n",
                        (liveKibibytes() - IDLE) * 1024 / 16_000);
                for (int i = 0; i < 500; i++) {
                    late.send(NODE.client(), "/v1/keys", null);
                }
                Hoard.patiently().during(Duration.ofSeconds(3)).until(() -> late.silent() > 0);
                NODE.actuator().get("/health/readiness").expect(200);
            }
            Hoard.patiently().until(() -> late.silent() == 0);
        }
    }

    @Test
    void aLargeResultFitsBesideAFullBudget() throws IOException {
        try (var hoard = new Hoard(NODE, Hoard.Kind.INBOX_POLLS); var server = ScriptedServer.modern()) {
            server.tool("large", _ -> ToolCall.text(LARGE));
            hoard.takeAll(MORE_THAN_FIT);

            TestResponse call = Agent.of(NODE.newTenant(), server).tenant().agent().post("/calls",
                    Agent.call("large", "bob"));

            assertThat(call.expect(200).text("/result/content/0/text").length()).isEqualTo(LARGE.length());
            hoard.answer();
        }
    }

    private static void connect(Crowd crowd, int connections) {
        for (int i = 1; i <= connections; i++) {
            crowd.send(NODE.client(), "/v1/keys", null);
            if (i % 500 == 0) {
                Hoard.patiently().until(() -> crowd.silent() == 0);
            }
        }
    }

    /** The last line of a histogram is its total, after a full collection. */
    private static long liveKibibytes() {
        var jcmd = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                String.valueOf(NODE.process().pid()), "GC.class_histogram");
        try (var output = jcmd.start().inputReader()) {
            return Long.parseLong(output.readAllLines().getLast().split(" +", -1)[2]) >> 10;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void largeResultsTakeTurns() {
        try (ScriptedServer modern = ScriptedServer.modern(); ScriptedServer legacy = ScriptedServer.legacy()) {
            for (ScriptedServer server : List.of(modern, legacy)) {
                server.tool("large", _ -> ToolCall.text(LARGE));
                TestTenant tenant = Agent.of(NODE.newTenant(), server).tenant();

                var calls = Stream.generate(() -> tenant.agent()
                        .async(agent -> agent.post("/calls?wait=0", Agent.call("large", "ada")))).limit(6).toList();

                calls.forEach(CompletableFuture::join);
                await().atMost(Duration.ofMinutes(5)).pollInterval(Duration.ofMillis(500))
                        .until(() -> tenant.agent().get("/calls?status=working").expect(200).at("/calls").isEmpty());
                assertThat(tenant.agent().get("/calls").at("/calls").findValuesAsString("status")).hasSize(6)
                        .containsOnly("completed");
                TestResponse first = calls.getFirst().join();
                var reads = Stream.generate(() -> tenant.agent().async(_ -> new Agent(tenant).read(first))).limit(8)
                        .toList();
                assertThat(reads.stream().map(read -> read.join().expect(200).text("/result/content/0/text").length()))
                        .containsOnly(LARGE.length());
            }
        }
    }

    @Test
    void denseJsonIsRefusedBeforeItBecomesATree() {
        try (ScriptedServer server = ScriptedServer.modern()) {
            TestTenant tenant = Agent.of(NODE.newTenant(), server).tenant();
            server.once("tools/call", call -> call.respond(200, "application/json",
                    "{\"jsonrpc\":\"2.0\",\"id\":$id,\"result\":" + dense(30) + "}"));

            TestResponse fromServer = tenant.agent().post("/calls?wait=60", Agent.call("echo", "ada")).expect(200);
            TestResponse fromAgent = tenant.agent().post("/calls",
                    "{\"endpoint\":\"tools\",\"tool\":\"echo\",\"arguments\":" + dense(7) + "}");

            assertThat(fromServer.text("/error/message")).contains("names and values");
            assertThat(fromAgent.expectProblem(400, "invalid_request")).contains("names and values");
        }
    }

    private static String dense(int mebibytes) {
        return "{\"rows\":[" + "{},".repeat((mebibytes << 20) / 3) + "{}]}";
    }
}
