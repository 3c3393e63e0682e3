package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.JarNode;
import dev.holdpoint.testing.TestDatabase;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Payloads that are each within their limit must not end a node together. It is slow and needs the jar, so it runs only by name: {@code ./mvnw test -Dtest=SmallHeapTrial}. */
class SmallHeapTrial {

    private static final String LARGE = "x".repeat(31 << 20);

    @AutoClose
    private static final JarNode NODE = JarNode.on(TestDatabase.create())
            .withJvmOptions("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+ExitOnOutOfMemoryError").start();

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
