package dev.holdpoint.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class LaneTest {

    @Test
    void workThatCanBeLeftUndoneIsLeftOnceTheLaneIsFull() {
        var lane = new Lane(2);

        assertThat(lane.<Optional<String>>get(() -> lane.ifFree(() -> "second"))).contains("second");
        lane.run(() -> lane.run(() -> assertThat(lane.ifFree(() -> "third")).isEmpty()));
    }

    @Test
    void otherWorkWaitsItsTurn() throws InterruptedException {
        var lane = new Lane(1);
        var ran = new AtomicBoolean();
        Thread second = Thread.ofVirtual().unstarted(() -> lane.run(() -> ran.set(true)));

        lane.run(() -> {
            second.start();
            await().atMost(Duration.ofMinutes(1)).until(() -> second.getState() == Thread.State.WAITING);
            assertThat(ran).isFalse();
        });
        second.join();

        assertThat(ran).isTrue();
    }

    @Test
    void workThatFailsGivesItsPlaceBack() {
        var lane = new Lane(1);
        Supplier<String> failing = () -> {
            throw new IllegalStateException();
        };

        assertThatIllegalStateException().isThrownBy(() -> lane.get(failing));
        assertThatIllegalStateException().isThrownBy(() -> lane.ifFree(failing));

        assertThat(lane.ifFree(() -> "free")).contains("free");
    }
}
