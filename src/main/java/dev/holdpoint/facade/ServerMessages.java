package dev.holdpoint.facade;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.holdpoint.api.Problem;
import dev.holdpoint.endpoint.EndpointView;
import dev.holdpoint.event.Changes;
import dev.holdpoint.event.Registration;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.store.Ids;
import dev.holdpoint.store.Lane;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What servers say unprompted, kept for {@code wait_for_server_messages}. Each node that has served a client in
 * continuation mode collects for it a while longer, and any node hands over what all have collected.
 */
@Component
class ServerMessages {

    private static final Duration KEPT = Duration.ofMinutes(10);
    private static final int NEWEST = 100;
    private static final int AT_ONCE = 32;
    private static final int MAX_BYTES = 16 * 1024;

    /** @param resources null to hear only what the server says on the streams of calls */
    private record Wish(UUID topic, String instance, String endpoint, @Nullable Set<String> resources) {}

    private record Write(String name, Runnable work) implements Runnable {

        boolean repeats(Runnable queued) {
            return queued instanceof Write other && other.name.equals(name);
        }

        @Override
        public void run() {
            work.run();
        }
    }

    private final Cache<Wish, Registration> collecting = Caffeine.newBuilder().maximumSize(10_000)
            .expireAfterAccess(KEPT).scheduler(Scheduler.systemScheduler()).executor(Runnable::run)
            .<Wish, Registration>removalListener((_, registration, _) -> requireNonNull(registration).close()).build();
    private final Lane writes = new Lane(2);
    private final Announcements announcements;
    private final Taps taps;
    private final Notes notes;
    private final Passages passages;
    private final Changes changes;

    ServerMessages(Announcements announcements, Taps taps, Notes notes, Passages passages,
            Changes changes) {
        this.announcements = announcements;
        this.taps = taps;
        this.notes = notes;
        this.passages = passages;
        this.changes = changes;
    }

    /** Begins, or goes on, collecting what that endpoint says to this client. */
    void collect(Visit visit, String endpoint) {
        var wish = new Wish(topic(visit), visit.access().instance(), endpoint, null);
        // Not get with a loader, which would hold a lock of the cache across a read of the database.
        if (collecting.getIfPresent(wish) == null) {
            collecting.put(wish, announcements.ofServer(visit, passages.standing(visit, endpoint).endpointId(),
                    collector(visit, endpoint)));
        }
    }

    ObjectNode await(Turn turn, Duration timeout, List<String> resources) {
        Visit visit = turn.visit();
        var noted = new Semaphore(0);
        try (var _ = notes.listen(topic(visit), noted::release)) {
            listenTo(visit, Preferences.checked(resources));
            var vigilance = new Vigilance(visit, changes);
            List<JsonNode> messages = notes.take(visit.access(), topic(visit), JsonNode.class);
            while (messages.isEmpty() && !vigilance.hasLasted(timeout) && vigilance.mayGoOn()) {
                turn.outlet().beat(Attendance.PULSE.dividedBy(2));
                if (turn.outlet().isOver()) {
                    throw new HangUp();
                }
                if (vigilance.await(noted)) {
                    messages = notes.take(visit.access(), topic(visit), JsonNode.class);
                }
            }
            ObjectNode structured = Json.object();
            structured.putArray("messages").addAll(messages);
            return Results.text(structured.toString()).set("structuredContent", structured);
        }
    }

    private void listenTo(Visit visit, Set<String> resources) {
        List<EndpointView> reached = passages.endpointsOf(visit);
        if (!resources.isEmpty() && (visit.endpoint() == null
                || reached.stream().noneMatch(endpoint -> endpoint.enable().contains("resources")))) {
            throw Problem
                    .badRequest("`resources` needs the path of one endpoint that enables resources. Leave it out.");
        }
        // Anew each time, since an endpoint may have changed.
        reached.stream().gather(Gatherers.mapConcurrent(AT_ONCE, endpoint -> {
            collecting.put(new Wish(topic(visit), visit.access().instance(), endpoint.name(), null),
                    announcements.ofServer(visit, endpoint.id(), collector(visit, endpoint.name())));
            collecting.put(new Wish(topic(visit), visit.access().instance(), endpoint.name(), resources),
                    taps.hold(visit, endpoint, resources));
            return endpoint;
        })).forEach(_ -> {});
    }

    /** Writes one message at a time, and keeps only the newest, however fast the server talks. */
    private Consumer<Message.Notification> collector(Visit visit, String endpoint) {
        var writer = new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new ArrayBlockingQueue<>(NEWEST),
                Thread.ofVirtual().factory(), new ThreadPoolExecutor.DiscardOldestPolicy());
        UUID collector = Ids.next();
        var count = new AtomicLong();
        return said -> {
            ObjectNode message = Json.object().put("endpoint", endpoint).put("method", said.method());
            if (Json.bytes(said.params()).length <= MAX_BYTES) {
                message.set("params", said.params());
            }
            // A change to a list is told once, however many streams and nodes heard of it.
            String name = said.params().isEmpty()
                    ? endpoint + said.method()
                    : collector + "." + count.getAndIncrement() % NEWEST;
            var write = new Write(name, Aside
                    .guarded(() -> writes.run(() -> notes.put(visit.access(), topic(visit), name, message, KEPT))));
            if (!said.params().isEmpty() || writer.getQueue().stream().noneMatch(write::repeats)) {
                writer.execute(write);
            }
        };
    }

    private static UUID topic(Visit visit) {
        return Notes.topic(visit.access(), "messages", visit.endpoint(), visit.conversation());
    }
}
