package dev.holdpoint.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;

class BudgetTest {

    private static final long MEBIBYTE = 1 << 20;

    /** Its reserve is 4 MiB, of which a tenant gets one. */
    private final Budget budget = new Budget(new BudgetSettings(DataSize.ofMegabytes(16)), new SimpleMeterRegistry());
    private final UUID tenant = UUID.randomUUID();

    @Test
    void answersFindRoomAfterNewWorkDoesNotButOnlyUpToTheBudget() {
        long calls = Stream.generate(() -> budget.draw(tenant, MEBIBYTE)).limit(100).filter(Optional::isPresent)
                .count();
        var answers = Stream.generate(() -> budget.drawToAnswer(tenant, MEBIBYTE)).limit(100).flatMap(Optional::stream)
                .toList();

        assertThat(calls).isEqualTo(12 + 1);
        assertThat(answers).hasSize(4);
        assertThat(budget.draw(UUID.randomUUID(), MEBIBYTE)).as("another tenant's part of the reserve").isPresent();
        answers.getFirst().close();
        assertThat(budget.draw(tenant, MEBIBYTE)).isEmpty();
        assertThat(budget.drawToAnswer(tenant, MEBIBYTE)).isPresent();
    }
}
