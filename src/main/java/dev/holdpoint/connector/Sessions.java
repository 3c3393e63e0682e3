package dev.holdpoint.connector;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdpoint.protocol.Revision;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Opens legacy sessions, and keeps those that ended cleanly for the next call of the same person. */
final class Sessions implements AutoCloseable {

    private static final Duration SWEEP = Duration.ofSeconds(5);
    private static final Duration FAREWELL = Duration.ofSeconds(2);

    /** A server may tie a session to who opened it and to what they declared. */
    private record Owner(UUID endpointId, @Nullable Revision pin, Set<String> enabled, Map<String, String> headers,
            @Nullable UUID credentialId, @Nullable String subject, @Nullable String conversation) {

        static Owner of(Target t) {
            return new Owner(t.endpointId(), t.pin(), t.enabled(), t.headers(), t.credentialId(), t.subject(),
                    t.conversation());
        }
    }

    private final ConnectorSettings settings;
    private final Announcer announcer;
    private final Clock clock;
    private final Cache<UUID, Habits> habits = Caffeine.newBuilder().maximumSize(100_000)
            .expireAfterWrite(Duration.ofHours(1)).executor(Runnable::run).build();
    private final ScheduledExecutorService sweeper = Executors
            .newSingleThreadScheduledExecutor(Thread.ofVirtual().name("idle-sessions").factory());

    // Both oldest first, and guarded by this.
    private final Map<Owner, Deque<Session>> byOwner = new HashMap<>();
    private final LinkedHashMap<Session, Long> idleSince = new LinkedHashMap<>();

    Sessions(ConnectorSettings settings, Announcer announcer, Clock clock) {
        this.settings = settings;
        this.announcer = announcer;
        this.clock = clock;
        long period = Math.min(SWEEP.toMillis(), settings.sessionIdleTime().toMillis() + 1);
        var _ = sweeper.scheduleWithFixedDelay(() -> evict(settings.idleSessions()), period, period,
                TimeUnit.MILLISECONDS);
    }

    interface Use<T extends @Nullable Object> {
        T of(Session session) throws Halt;
    }

    /** Uses a session: the given one, else a kept one. If the server has forgotten it, uses a new one, once. */
    <T extends @Nullable Object> T use(Wire wire, @Nullable SessionId given, Use<T> use) throws Halt {
        Session session = given == null ? take(wire) : attach(wire, given);
        if (session == null) {
            session = open(wire);
        }
        try {
            return use.of(session);
        } catch (Halt halt) {
            return use.of(successor(wire, session, halt));
        }
    }

    /** Takes up a session that was opened elsewhere. */
    Session attach(Wire wire, SessionId id) {
        return new Session(wire.another(), id, habitsOf(wire), announcer, clock);
    }

    /** For a request that cannot ask. The standing stream is opened, so that the server can tell of changes. */
    JsonNode request(Wire wire, String method, ObjectNode params) throws Halt {
        return use(wire, null, session -> {
            session.listen();
            try {
                JsonNode result = session.request(wire, Requests.legacy(method, params));
                keep(session);
                return result;
            } catch (Halt halt) {
                if (halt.outcome() instanceof Outcome.Failed && !halt.suggestsDeadSession()) {
                    keep(session);
                } else {
                    Thread.startVirtualThread(session::end);
                }
                throw halt;
            }
        });
    }

    ServerProfile.Known profile(Wire wire) throws Halt {
        Handshake handshake = Handshake.with(wire, habitsOf(wire));
        keep(attach(wire, handshake.session()));
        return handshake.profile();
    }

    void keep(Session session) {
        session.vacate();
        // Nothing depends on an idle session, so it is not worth a refresh.
        session.credential().renewBy(Target.Renewal.NONE);
        synchronized (this) {
            byOwner.computeIfAbsent(Owner.of(session.target()), _ -> new ArrayDeque<>(2)).addLast(session);
            idleSince.put(session, System.nanoTime());
        }
        evict(settings.idleSessions());
    }

    synchronized void endAllOf(UUID endpointId) {
        idleSince.keySet().stream().filter(session -> session.target().endpointId().equals(endpointId)).toList()
                .forEach(this::end);
    }

    @Override
    public void close() {
        sweeper.shutdownNow();
        long deadline = System.nanoTime() + FAREWELL.toNanos();
        try {
            for (Thread ending : evict(0)) {
                ending.join(Duration.ofNanos(deadline - System.nanoTime()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * A new session, if the halt proves that the server has forgotten the old one and so ran nothing. An error with our
     * id could be a tool's own, about some other session. It counts only if a ping gets the same error on the old
     * session, and not on a new one.
     */
    private Session successor(Wire wire, Session old, Halt halt) throws Halt {
        if (old.id().id() == null || !halt.suggestsDeadSession()) {
            throw halt;
        }
        if (halt.isTurnedAway()) {
            return open(wire);
        }
        JsonNode error = old.pingError();
        if (error == null || !error.equals(halt.fault().remote())) {
            throw halt;
        }
        Session fresh = open(wire);
        if (error.equals(fresh.pingError())) {
            fresh.end();
            throw halt;
        }
        return fresh;
    }

    Session open(Wire wire) throws Halt {
        return attach(wire, Handshake.with(wire, habitsOf(wire)).session());
    }

    private synchronized @Nullable Session take(Wire wire) {
        Deque<Session> kept = byOwner.get(Owner.of(wire.target()));
        if (kept == null) {
            return null;
        }
        Session latest = kept.getLast();
        remove(latest);
        wire.adopt(latest.credential());
        return latest;
    }

    private synchronized void remove(Session session) {
        if (idleSince.remove(session) != null) {
            byOwner.computeIfPresent(Owner.of(session.target()), (_, kept) -> {
                kept.removeLastOccurrence(session);
                return kept.isEmpty() ? null : kept;
            });
        }
    }

    /** Ends the sessions that are too many or too old, each on a thread of its own. */
    private synchronized List<Thread> evict(int bound) {
        List<Thread> endings = new ArrayList<>(0);
        long oldest = System.nanoTime() - settings.sessionIdleTime().toNanos();
        while (!idleSince.isEmpty() && (idleSince.size() > bound || idleSince.firstEntry().getValue() - oldest < 0)) {
            endings.add(end(idleSince.firstEntry().getKey()));
        }
        return endings;
    }

    private Thread end(Session idle) {
        remove(idle);
        return Thread.startVirtualThread(idle::end);
    }

    private Habits habitsOf(Wire wire) {
        return habits.get(wire.target().endpointId(), _ -> new Habits(settings.headWait()));
    }
}
