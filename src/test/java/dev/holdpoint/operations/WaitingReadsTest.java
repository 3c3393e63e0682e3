package dev.holdpoint.operations;

import static org.awaitility.Awaitility.await;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.HotSpotDiagnosticMXBean.ThreadDumpFormat;
import dev.holdpoint.testing.Scratch;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A read that was waiting when its right was taken away gets nothing of what happens afterwards. */
class WaitingReadsTest {

    @AutoClose
    private final ScriptedServer server = ScriptedServer.modern();
    private final TestNode node = TestNode.shared();
    private final TestTenant tenant = node.newTenant();
    private final TestResponse call = Agent.of(tenant, server).pause("ada");

    @Test
    void aRevokedBrowserToken() {
        TestResponse token = tenant.mcp().post("/browser-tokens", Map.of("subject", "ada")).expect(201);
        var reads = List.of(pollInbox(tenant.mcp(token.text("/token"))));

        tenant.mcp().delete("/browser-tokens/" + token.text("/id")).expect(204);

        assertRefused(reads, 401, "unauthenticated");
    }

    @Test
    void aDeletedKey() {
        TestResponse key = tenant.api().post("/v1/keys", Map.of("name", "k", "scopes", List.of("call", "answer")))
                .expect(201);
        var reads = pollAll(tenant.mcp(key.text("/apiKey")));

        tenant.api().delete("/v1/keys/" + key.text("/id")).expect(204);

        assertRefused(reads, 401, "unauthenticated");
    }

    @Test
    void aSuspendedTenant() {
        var reads = pollAll(tenant.mcp());

        node.actuator().post("/tenants/" + tenant.id(), Map.of("suspended", true)).expect(200);

        assertRefused(reads, 403, "tenant_suspended");
    }

    private List<CompletableFuture<TestResponse>> pollAll(TestClient holder) {
        return List.of(pollInbox(holder),
                waiting(holder, "/events?type=call.cancelled&wait=60", "FeedController"),
                waiting(holder, "/calls/" + call.text("/id") + "?wait=60", "CallController.readCall"));
    }

    private CompletableFuture<TestResponse> pollInbox(TestClient holder) {
        String tag = holder.get("/input-requests").expect(200).header("ETag");
        return waiting(holder.header("If-None-Match", tag), "/input-requests?wait=60", "InputRequests.poll");
    }

    private void assertRefused(List<CompletableFuture<TestResponse>> reads, int status, String code) {
        node.actuator().delete("/calls/" + call.text("/id"));
        reads.forEach(read -> read.join().expectProblem(status, code));
    }

    private static CompletableFuture<TestResponse> waiting(TestClient holder, String path, String frame) {
        var read = holder.async(client -> client.get(path));
        await().atMost(Duration.ofMinutes(1)).until(() -> aThreadWaitsIn(frame));
        return read;
    }

    /** Nothing on the wire tells that a read has had its first look. */
    private static boolean aThreadWaitsIn(String frame) throws IOException {
        Path dump = Scratch.directory().resolve("threads.txt").toAbsolutePath();
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpThreads(dump.toString(),
                ThreadDumpFormat.TEXT_PLAIN);
        return Arrays.stream(Files.readString(dump).split("\\R#", -1)).anyMatch(stack -> stack.contains(frame)
                && (stack.contains("Waiter.await") || stack.contains("Deadline.await")));
    }
}
