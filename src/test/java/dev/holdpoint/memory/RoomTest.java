package dev.holdpoint.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RoomTest {

    private static final int LARGEST = 8 << 20;

    private final Room room = new Room(0, LARGEST);

    @Test
    void oneOwnerLeavesRoomForAnother() {
        assertThat(take("flooding")).isPresent();
        assertThat(take("flooding")).isEmpty();
        assertThat(take("other")).isPresent();
        assertThat(take("third")).isEmpty();
    }

    @Test
    void aShareGoesToWhoeverWaitsAndIsReturnedOnce() {
        Share first = take("owner").orElseThrow();
        var waiting = CompletableFuture.supplyAsync(() -> room.take("owner", LARGEST, Duration.ofMinutes(1)));

        first.close();
        first.close();

        assertThat(waiting.join()).isPresent();
        assertThat(take("owner")).isEmpty();
    }

    private Optional<Share> take(String owner) {
        return room.take(owner, LARGEST, Duration.ZERO);
    }
}
