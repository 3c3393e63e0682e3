package dev.holdpoint.api;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class LargeBodiesTest {

    private static final int MIB = 1 << 20;

    private final LargeBodies bodies = new LargeBodies(16 * MIB, 8 * MIB, Duration.ZERO);

    @Test
    void oneTenantLeavesRoomForAnother() {
        try (var _ = bodies.admit("flooding", 8 * MIB)) {
            assertNoRoom("flooding");
            try (var _ = bodies.admit("other", 8 * MIB)) {
                assertNoRoom("third");
            }
            bodies.admit("third", 8 * MIB).close();
        }
    }

    private void assertNoRoom(String tenant) {
        assertThatExceptionOfType(Problem.class).isThrownBy(() -> bodies.admit(tenant, MIB))
                .withMessageContaining("no room");
    }
}
