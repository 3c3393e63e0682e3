package dev.holdpoint.call;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Hands what happens to a call on this node straight to those here who wait for it, which saves them a read. */
@Component
class Followers {

    private final Map<UUID, List<Follower>> byCall = new ConcurrentHashMap<>();

    final class Follower implements AutoCloseable {

        private final UUID callId;
        private final Observer observer;
        private @Nullable Call unseen;

        private Follower(UUID callId, Observer observer) {
            this.callId = callId;
            this.observer = observer;
        }

        /** The newest version that this node has committed since the last look. */
        synchronized Optional<Call> take() {
            Call taken = unseen;
            unseen = null;
            return Optional.ofNullable(taken);
        }

        private synchronized void offer(Call call) {
            if (unseen == null || call.version() > unseen.version()) {
                unseen = call;
            }
        }

        @Override
        public void close() {
            byCall.computeIfPresent(callId, (_, all) -> {
                all.remove(this);
                return all.isEmpty() ? null : all;
            });
        }
    }

    Follower follow(UUID callId, Observer observer) {
        var follower = new Follower(callId, observer);
        byCall.compute(callId, (_, others) -> {
            List<Follower> all = others == null ? new CopyOnWriteArrayList<>() : others;
            all.add(follower);
            return all;
        });
        return follower;
    }

    void committed(Call call) {
        byCall.getOrDefault(call.id(), List.of()).forEach(follower -> follower.offer(call));
    }

    void notified(UUID callId, String method, JsonNode params) {
        byCall.getOrDefault(callId, List.of()).forEach(follower -> follower.observer.notified(method, params));
    }
}
