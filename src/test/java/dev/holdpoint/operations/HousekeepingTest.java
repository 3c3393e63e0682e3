package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.store.Retention;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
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

    @Test
    void aBacklogOfAnyLengthIsClearedAtOnceAndHoldsUpNoOtherKind() {
        var backlog = new AtomicInteger(5000);
        var leftAtOthersTurns = new ArrayList<Integer>();
        Retention slow = (_, batch) -> backlog.updateAndGet(left -> Math.max(0, left - 1)) > 0 ? batch : 0;
        Retention other = (_, _) -> {
            leftAtOthersTurns.add(backlog.get());
            return 0;
        };

        new Housekeeping(List.of(slow, other), Clock.systemUTC(), new RetentionSettings(Duration.ofNanos(1))).purge();

        assertThat(backlog).hasValue(0);
        assertThat(leftAtOthersTurns).startsWith(4999).hasSizeGreaterThan(1);
    }

    @Test
    void aStopEndsThePurge() {
        var kinds = new ArrayList<Retention>();
        var housekeeping = new Housekeeping(kinds, Clock.systemUTC(), new RetentionSettings(Duration.ofMinutes(1)));
        var batches = new AtomicInteger();
        kinds.add((_, batch) -> {
            housekeeping.stop();
            return batches.incrementAndGet() < 10 ? batch : 0;
        });

        housekeeping.purge();

        assertThat(batches).hasValue(1);
    }
}
