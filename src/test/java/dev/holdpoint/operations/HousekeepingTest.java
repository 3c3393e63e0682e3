package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class HousekeepingTest {

    @Test
    void purgesByItselfAtTheGivenInterval() {
        try (var node = TestNode.start("holdpoint.retention.interval=200ms");
                var server = ScriptedServer.modern()) {
            Agent agent = Agent.of(node.newTenant(), server);
            TestResponse call = agent.pause("ada");
            agent.finish(call);
            assertThat(agent.read(call).json().has("result")).isTrue();

            node.clock().advance(Duration.ofHours(25));

            // Less than the default interval, which must not pass for the one given.
            await().atMost(Duration.ofSeconds(30)).until(() -> !agent.read(call).expect(200).json().has("result"));
        }
    }
}
