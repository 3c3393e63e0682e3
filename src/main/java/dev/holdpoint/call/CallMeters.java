package dev.holdpoint.call;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.event.Event;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The engine's metrics. No label holds anything that a tenant or a server chose. */
@Component
class CallMeters {

    private final Map<CallStatus, Counter> ended = new EnumMap<>(CallStatus.class);
    private final Counter reruns;
    private final Timer answerTime;
    private final Timer serverLatency;

    CallMeters(MeterRegistry registry, TenantLoad load, JdbcClient jdbc) {
        Arrays.stream(CallStatus.values()).filter(CallStatus::hasEnded).forEach(status -> ended.put(status,
                Counter.builder("holdpoint.calls").description("Calls that ended on this node")
                        .tag("outcome", status.word()).register(registry)));
        reruns = Counter.builder("holdpoint.reruns").description("Calls run again for a late answer")
                .register(registry);
        answerTime = Timer.builder("holdpoint.answer.time").description("From a question to its answer")
                .serviceLevelObjectives(Statistics.ANSWER_TIMES.toArray(Duration[]::new)).register(registry);
        serverLatency = Timer.builder("holdpoint.server.latency").description("From a request to its first outcome")
                .serviceLevelObjectives(IntStream.of(5, 25, 100, 250, 1000, 2500, 10_000, 60_000)
                        .mapToObj(Duration::ofMillis).toArray(Duration[]::new))
                .register(registry);
        Gauge.builder("holdpoint.held.streams", load, TenantLoad::heldStreams)
                .description("Calls whose stream this node holds for an answer").register(registry);
        Gauge.builder("holdpoint.input.requests.pending",
                () -> jdbc.sql("select count(*) from input_request where status = 'pending'").query(Long.class)
                        .single())
                .description("Pending requests of all nodes").register(registry);
    }

    void count(Transition transition) {
        Call after = transition.after();
        if (after.hasEnded()) {
            requireNonNull(ended.get(after.status())).increment();
        }
        for (Event event : transition.events()) {
            switch (event.type()) {
                case "call.rerun" -> reruns.increment();
                case "input_request.accepted", "input_request.declined" ->
                    answerTime.record(Duration.between(requireNonNull(after.request()).createdAt(), event.at()));
                default -> {
                }
            }
        }
    }

    void serverTook(long nanos) {
        serverLatency.record(nanos, TimeUnit.NANOSECONDS);
    }
}
