package dev.holdpoint.chaos;

import static dev.holdpoint.chaos.Pauses.pause;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.chaos.Rig.Fault;
import dev.holdpoint.testing.WebhookReceiver;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Real processes, calls of every kind, and faults from a seed. docs/reliability.md describes the method. */
class ChaosIT {

    private static final long SEED = Long.getLong("chaos.seed", 1);
    private static final int CALLS = Integer.getInteger("chaos.calls", 200);
    private static final int TIMES_EACH = Integer.getInteger("chaos.each", 1);
    private static final int CALLERS = Integer.getInteger("chaos.callers", 24);
    private static final Duration LEASE = Duration.ofSeconds(Integer.getInteger("chaos.lease", 4));
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Queue<Job> jobs = new ConcurrentLinkedQueue<>();
    private final AtomicInteger numbers = new AtomicInteger();
    private final AtomicInteger finished = new AtomicInteger();
    private volatile boolean over;

    @Test
    void nothingIsLostAndNothingHappensTwice() throws IOException {
        try (var rig = new Rig(LEASE); var receiver = new WebhookReceiver()) {
            rig.tenant().api().post("/v1/webhooks", Map.of("url", receiver.url(), "types", List.of("call.*")))
                    .expect(201);
            var reader = new FeedReader(rig.mcp());
            long start = System.nanoTime();
            List<Fault> faults = callThroughFaults(rig, reader);
            await().atMost(PATIENCE).until(reader::readPage);
            List<JsonNode> feed = reader.events();
            System.out.println(new Tally(SEED, Duration.ofNanos(System.nanoTime() - start), faults, List.copyOf(jobs),
                    feed, rig.server().tools(), receiver.received().size()));

            var promises = new Promises(rig.server().tools(), feed, storedStatuses(rig));
            assertThat(jobs.stream().map(promises::brokenBy).filter(Objects::nonNull).limit(30))
                    .as("broken promises; the nodes' output is in %s", Rig.LOG).isEmpty();
            assertThat(storedStatuses(rig)).as("one call for each idempotency key").hasSize(jobs.size());
            assertThat(ids(feed.stream())).as("no event is read twice").hasSize(feed.size());
            assertThat(missing(storedEvents(rig), ids(feed.stream()))).as("events that the feed skipped").isEmpty();
            assertThat(missing(ids(feed.stream()), storedEvents(rig))).as("events read and then lost").isEmpty();
            Set<String> subscribed = ids(
                    feed.stream().filter(event -> event.path("type").asString().startsWith("call.")));
            await().atMost(PATIENCE).untilAsserted(() -> assertThat(
                    missing(subscribed, ids(receiver.received().stream().map(WebhookReceiver.Received::event))))
                    .as("events that the webhook missed").isEmpty());
        }
    }

    private List<Fault> callThroughFaults(Rig rig, FeedReader reader) throws IOException {
        var running = new ArrayList<>(Stream.generate(() -> untilOver(() -> runNextJob(rig))).limit(CALLERS).toList());
        running.add(untilOver(() -> pause(reader.readPage() ? 20 : 5)));
        try {
            var random = new Random(SEED);
            List<Fault> faults = schedule(random);
            for (Fault fault : faults) {
                // A fault means something only if calls are moving when it comes.
                awaitFinished(finished.get() + CALLERS);
                pause(random.nextInt(1000));
                System.out.println(Instant.now() + " " + fault + " after " + finished.get() + " calls");
                rig.suffer(fault, random);
            }
            do {
                awaitFinished(finished.get() + CALLERS);
            } while (finished.get() < CALLS);
            return faults;
        } finally {
            over = true;
            running.forEach(CompletableFuture::join);
        }
    }

    private static List<Fault> schedule(Random random) {
        var faults = new ArrayList<Fault>();
        for (Fault fault : Fault.values()) {
            faults.addAll(Collections.nCopies(Integer.getInteger("chaos." + fault, TIMES_EACH), fault));
        }
        Collections.shuffle(faults, random);
        return faults;
    }

    private void runNextJob(Rig rig) {
        int number = numbers.incrementAndGet();
        var job = new Job("job-" + number, new SplittableRandom((SEED << 32) + number).nextLong(), rig.mcp(),
                rig.server());
        jobs.add(job);
        job.run();
        finished.incrementAndGet();
    }

    private void awaitFinished(int count) {
        await().atMost(PATIENCE.multipliedBy(2)).until(() -> finished.get() >= count);
    }

    private CompletableFuture<Void> untilOver(Runnable step) {
        return CompletableFuture.runAsync(() -> {
            while (!over) {
                step.run();
            }
        }, Thread::startVirtualThread);
    }

    private static Map<String, String> storedStatuses(Rig rig) {
        return rig.jdbc().sql("select id, status from call")
                .query((row, _) -> Map.entry(row.getString(1), row.getString(2)))
                .list().stream().collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static Set<String> storedEvents(Rig rig) {
        return rig.jdbc().sql("select id::text from event where instance is not null").query(String.class).set();
    }

    private static Set<String> ids(Stream<JsonNode> events) {
        return events.map(event -> event.path("id").asString()).collect(toSet());
    }

    private static List<String> missing(Set<String> wanted, Set<String> found) {
        return wanted.stream().filter(id -> !found.contains(id)).limit(30).toList();
    }
}
