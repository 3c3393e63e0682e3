package dev.holdpoint.call;

import dev.holdpoint.event.Changes;
import dev.holdpoint.event.Events;
import dev.holdpoint.event.Registration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/**
 * Keeps those who wait for a call, or drive it, up to date. A commit on this node is handed to them in memory, and only
 * news from elsewhere costs them a read.
 */
@Component
class Followers {

    /** Watchers on this node are woken on the committing thread, which is how they tell its commit from other news. */
    private static final ScopedValue<Call> JUST_COMMITTED = ScopedValue.newInstance();

    private final Map<UUID, List<Observer>> observers = new ConcurrentHashMap<>();
    private final Changes changes;
    private final Events events;
    private final CallReader reader;

    Followers(Changes changes, Events events, CallReader reader) {
        this.changes = changes;
        this.events = events;
        this.reader = reader;
    }

    final class Follower implements AutoCloseable {

        private final AtomicReference<@Nullable Call> newest = new AtomicReference<>();
        private final AtomicBoolean inDoubt = new AtomicBoolean();
        private final Registration registration;

        private Follower(UUID callId, Runnable onChange) {
            registration = changes.onCall(callId, () -> {
                if (JUST_COMMITTED.isBound() && JUST_COMMITTED.get().id().equals(callId)) {
                    newest.updateAndGet(JUST_COMMITTED.get()::orNewer);
                } else {
                    doubt();
                }
                onChange.run();
            });
        }

        /** The newest version that is known without a read. */
        Call known(Call last) {
            return last.orNewer(newest.get());
        }

        /** The newest version, read if there is cause to. Empty if the call was erased. */
        Optional<Call> current(Call last) {
            Call known = known(last);
            if (!inDoubt.getAndSet(false) || !known.isStored() || known.hasEnded()) {
                return Optional.of(known);
            }
            try {
                return reader.again(known);
            } catch (RuntimeException e) {
                doubt();
                throw e;
            }
        }

        void doubt() {
            inDoubt.set(true);
        }

        @Override
        public void close() {
            registration.close();
        }
    }

    /** Follow before reading or changing the call, so that no change is missed. The callback must not block. */
    Follower follow(UUID callId, Runnable onChange) {
        return new Follower(callId, onChange);
    }

    /** Wakes whoever waits for these events, on any node. */
    void announce(Transition committed) {
        ScopedValue.where(JUST_COMMITTED, committed.after()).run(() -> events.committed(committed.events()));
    }

    Registration observe(UUID callId, Observer observer) {
        observers.merge(callId, List.of(observer),
                (earlier, added) -> Stream.concat(earlier.stream(), added.stream()).toList());
        return () -> observers.computeIfPresent(callId, (_, all) -> {
            var rest = new ArrayList<>(all);
            rest.remove(observer);
            return rest.isEmpty() ? null : rest;
        });
    }

    void notified(UUID callId, String method, JsonNode params) {
        observers.getOrDefault(callId, List.of()).forEach(observer -> observer.notified(method, params));
    }

    /** Whether the node is stopping, so that every wait ends at once. */
    boolean areDismissed() {
        return changes.areOver();
    }
}
