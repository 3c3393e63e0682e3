package dev.holdpoint.event;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.holdpoint.event.Courier.Failure;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Attempts one page of a webhook's deliveries: those of one call in order, different calls side by side. */
@Component
class DeliveryRound {

    private static final int CONNECTIONS = 32;

    /**
     * What became of one delivery.
     *
     * @param left the delivery as it is to be kept; null if it succeeded
     */
    record Result(UUID eventId, @Nullable Delivery left, boolean gone) {}

    private final Courier courier;
    private final Clock clock;
    private final MeterRegistry meters;
    private final Timer lag;

    DeliveryRound(Courier courier, Clock clock, MeterRegistry meters) {
        this.courier = courier;
        this.clock = clock;
        this.meters = meters;
        this.lag = Timer.builder("holdpoint.webhook.lag").description("From an event to its delivery")
                .serviceLevelObjectives(Duration.ofSeconds(1), Duration.ofSeconds(10), Duration.ofMinutes(1),
                        Duration.ofMinutes(10), Duration.ofHours(1))
                .register(meters);
    }

    List<Result> run(Destination destination, List<Delivery> deliveries, BooleanSupplier stopping) {
        var byCall = deliveries.stream().collect(groupingBy(DeliveryRound::call, LinkedHashMap::new, toList()));
        try (var threads = Executors.newFixedThreadPool(CONNECTIONS, Thread.ofVirtual().factory())) {
            var running = byCall.values().stream()
                    .map(call -> CompletableFuture.supplyAsync(() -> inOrder(destination, call, stopping), threads))
                    .toList();
            return running.stream().flatMap(call -> call.join().stream()).toList();
        }
    }

    /** After a failure the rest is left for the next round, so that no round takes many timeouts in a row. */
    private List<Result> inOrder(Destination destination, List<Delivery> deliveries, BooleanSupplier stopping) {
        var results = new ArrayList<Result>();
        for (Delivery delivery : deliveries) {
            boolean skip = stopping.getAsBoolean() || (!results.isEmpty() && results.getLast().left() != null);
            results.add(skip ? new Result(delivery.event().id(), delivery, false) : attempt(destination, delivery));
        }
        return results;
    }

    private Result attempt(Destination destination, Delivery delivery) {
        Event event = delivery.event();
        Failure failure = courier.deliver(destination, event).orElse(null);
        if (failure == null) {
            lag.record(Duration.between(event.at(), clock.instant()));
            count("delivered");
            return new Result(event.id(), null, false);
        }
        Delivery left = delivery.failed(failure, clock.instant());
        count(left.status());
        return new Result(event.id(), left, failure.gone());
    }

    private void count(String outcome) {
        meters.counter("holdpoint.webhook.attempts", "outcome", outcome).increment();
    }

    private static UUID call(Delivery delivery) {
        return Objects.requireNonNullElse(delivery.event().callId(), delivery.event().id());
    }
}
