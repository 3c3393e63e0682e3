package dev.holdpoint.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeResultsTest {

    /** In the tests' heap of 2 GiB this needs a turn, and one server gets two turns at once. */
    private static final String LARGE = "x".repeat(9 << 20);

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eachLargeResultGivesItsTurnBack(boolean modern) {
        try (ScriptedServer server = modern ? ScriptedServer.modern() : ScriptedServer.legacy()) {
            server.tool("large", call -> {
                call.progress(1, "so that it streams");
                return ToolCall.text(LARGE);
            });
            TestTenant tenant = TestNode.shared().newTenant();
            tenant.mcp().put("/endpoints/tools", Map.of("url", server.url().toString())).expect(201);
            tenant.mcp().put("/endpoints/tools/consent/*", Map.of("effect", "allow")).expect(200);

            for (int i = 0; i < 3; i++) {
                String result = tenant.agent().post("/calls?wait=60", Map.of("endpoint", "tools", "tool", "large"))
                        .expect(200).text("/result/content/0/text");
                assertThat(result.length()).isEqualTo(LARGE.length());
            }
        }
    }
}
