package dev.holdpoint.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdpoint.egress.Egress;
import dev.holdpoint.egress.EgressFailure;
import dev.holdpoint.egress.Outbound;
import dev.holdpoint.egress.Transfer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Makes one attempt to hand an event to a receiver. */
@Component
class Courier {

    /**
     * Why an attempt failed, in our own words: a receiver's text is never kept.
     *
     * @param gone whether the receiver wants nothing more
     */
    record Failure(String reason, Duration retryAfter, boolean gone) {}

    record Payload(String type, Instant timestamp, Event data) {}

    private final Egress egress;
    private final JsonMapper json;
    private final Clock clock;
    private final Duration timeout;

    Courier(Egress egress, JsonMapper json, Clock clock, EventSettings settings) {
        this.egress = egress;
        this.json = json;
        this.clock = clock;
        this.timeout = settings.webhookTimeout();
    }

    Optional<Failure> deliver(Destination destination, Event event) {
        String body = json.writeValueAsString(new Payload(event.type(), event.at(), event));
        String id = event.id().toString();
        // The receiver compares this with its own wall clock.
        String timestamp = Long.toString(Instant.now().getEpochSecond());
        var headers = Map.of(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE, "webhook-id", id,
                "webhook-timestamp", timestamp, "webhook-signature",
                destination.signatures(id, timestamp, body, clock.instant()));
        try (Transfer transfer = egress
                .send(Outbound.post(destination.url(), headers, body.getBytes(UTF_8), timeout))) {
            Optional<Failure> failure = judge(transfer.status(), transfer.header(HttpHeaders.RETRY_AFTER));
            transfer.finish();
            return failure;
        } catch (EgressFailure e) {
            return Optional.of(new Failure(e.code() + ": " + e.getMessage(), Duration.ZERO, false));
        }
    }

    private static Optional<Failure> judge(int status, @Nullable String retryAfter) {
        if (status / 100 == 2) {
            return Optional.empty();
        }
        String advice = status / 100 == 3 ? " Redirects are not followed: register the final URL." : "";
        long seconds = retryAfter != null && retryAfter.matches("\\d{1,9}") ? Long.parseLong(retryAfter) : 0;
        return Optional.of(new Failure("The receiver responded with HTTP " + status + "." + advice,
                Duration.ofSeconds(seconds), status == HttpStatus.GONE.value()));
    }
}
