package dev.holdpoint.event;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An event that has yet to reach a webhook.
 *
 * @param nextAttemptAt null for a dead letter
 */
record Delivery(Event event, @JsonIgnore long eventTx, int attempts, @Nullable String lastError,
        @Nullable Instant nextAttemptAt) {

    /** Quick at first, since a person may be waiting to be asked; about 35 hours in all. */
    private static final List<Duration> PAUSES = Stream
            .of("PT5S", "PT30S", "PT2M", "PT10M", "PT30M", "PT1H", "PT3H", "PT6H", "PT12H", "PT12H")
            .map(Duration::parse)
            .toList();

    @JsonProperty
    String status() {
        return nextAttemptAt == null ? "dead" : "retrying";
    }

    Delivery failed(Courier.Failure failure, Instant now) {
        Instant next = attempts < PAUSES.size() ? now.plus(pause(failure.retryAfter())) : null;
        return new Delivery(event, eventTx, attempts + 1, failure.reason(), next);
    }

    /** Up to a tenth is added, so that what failed together does not come back together. */
    private Duration pause(Duration asked) {
        long millis = Math.clamp(asked.toMillis(), PAUSES.get(attempts).toMillis(), PAUSES.getLast().toMillis());
        return Duration.ofMillis(millis + ThreadLocalRandom.current().nextLong(millis / 10));
    }
}
