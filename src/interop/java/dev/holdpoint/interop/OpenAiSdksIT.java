package dev.holdpoint.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedModel;
import dev.holdpoint.testing.servers.SdkServer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** OpenAI's own SDKs at the Responses door of two nodes, with only their base URL and key changed. */
class OpenAiSdksIT {

    @AutoClose
    private static final TestNode NODE = TestNode.start();
    @AutoClose
    private static final TestNode OTHER_NODE = NODE.startPeer();

    @AutoClose
    private final SdkServer server = SdkServer.start();
    @AutoClose
    private final ScriptedModel model = new ScriptedModel();

    @Test
    void node() {
        converse(Peer.node("openai-client.js"));
    }

    @Test
    void java() {
        converse(Peer.java("OpenAiClient.java"));
    }

    /** Plain and then streamed: six turns that are asked about, six that are not, and two calls of which one is refused. */
    private void converse(Peer sdk) {
        var orders = new AtomicInteger();
        server.add(SdkServer.definition("order", "Places an order."), (_, call) -> {
            orders.incrementAndGet();
            return SdkServer.text("ordered " + call.arguments().get("turn")).build();
        });
        TestTenant tenant = NODE.newTenant();
        tenant.mcp().put("/endpoints/shop", Map.of("url", server.url())).expect(201);
        tenant.mcp().put("/endpoints/shop/consent/order", Map.of("effect", "allow")).expect(200);
        tenant.api().put(tenant.instancePath() + "/model", Map.of("baseUrl", model.baseUrl())).expect(200);

        Peer.Exit exit = sdk.with("OPENAI_BASE_URL", NODE.url() + tenant.instancePath())
                .with("OTHER_BASE_URL", OTHER_NODE.url() + tenant.instancePath())
                .with("OPENAI_API_KEY", tenant.newKeyFor("ada", "call", "answer")).with("SERVER_URL", server.url())
                .run();

        assertThat(exit.status()).as(exit.output()).isZero();
        assertThat(orders).hasValue(2 * (6 + 6 + 1));
        assertThat(server.effects()).as("what the refused tool did").isEmpty();
        assertThat(model.received()).allSatisfy(request -> {
            assertThat(request.body().toString()).doesNotContain("mcp");
            assertThat(request.toolNames()).contains("shop__order");
        });
        List<String> sixResults = IntStream.rangeClosed(1, 6).mapToObj(turn -> "ordered " + turn).toList();
        assertThat(model.received()).filteredOn(request -> request.toolOutputs().equals(sixResults)).hasSize(4);
    }
}
