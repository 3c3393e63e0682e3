package dev.holdpoint.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LargeBodiesTest {

    private static final String LARGE = " ".repeat(100_000);

    /** A body of no stated length counts as the largest allowed, which here is all of its tenant's room. */
    @Test
    void aBodyThatGetsNoTurnIsRefusedAndOthersAreNot() {
        try (var node = TestNode.start("holdpoint.limits.request-size=1GB", "holdpoint.limits.large-body-wait=100ms");
                var server = ScriptedServer.modern();
                var http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            TestTenant tenant = node.newTenant();
            TestTenant other = node.newTenant();
            tenant.mcp().put("/endpoints/tools", Map.of("url", server.url())).expect(201);
            tenant.mcp().put("/endpoints/tools/consent/*", Map.of("effect", "allow")).expect(200);
            byte[] call = TestClient.JSON
                    .writeValueAsBytes(Map.of("endpoint", "tools", "tool", "slow", "arguments", Map.of("text", LARGE)));
            var slow = http.sendAsync(HttpRequest.newBuilder(URI.create(tenant.agent().base() + "/calls?wait=60"))
                    .headers("Authorization", "Bearer " + tenant.agentKey(), "Content-Type", "application/json")
                    .POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(call))).build(),
                    BodyHandlers.discarding());
            await().atMost(Duration.ofMinutes(1)).until(() -> !server.calls().isEmpty());

            assertThat(tenant.api().put("/v1/instances/second", "{" + LARGE + "}").expectProblem(503,
                    "too_many_large_requests")).contains("did nothing", "larger heap");
            tenant.api().get("/v1/instances/second").expect(404);
            other.api().put("/v1/instances/second", "{" + LARGE + "}").expect(201);
            tenant.api().put("/v1/instances/third", "{}").expect(201);

            server.finishSlowCalls();
            assertThat(slow.join().statusCode()).isEqualTo(200);
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> tenant.api().put("/v1/instances/second", "{" + LARGE + "}").expect(201));
        }
    }
}
