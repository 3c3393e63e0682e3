package dev.holdpoint.call;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** The attempts that run on this node. */
@Component
class Attempts {

    private final Map<UUID, Attempt> byCall = new ConcurrentHashMap<>();

    /** An earlier attempt at the same call has been fenced, and stops reading before the new one sends. */
    void add(Attempt attempt) {
        Attempt earlier = byCall.put(attempt.callId(), attempt);
        if (earlier != null) {
            earlier.abort();
        }
    }

    void remove(Attempt attempt) {
        byCall.remove(attempt.callId(), attempt);
    }

    Optional<Attempt> of(UUID callId) {
        return Optional.ofNullable(byCall.get(callId));
    }

    boolean isReading(UUID callId) {
        return of(callId).filter(Attempt::isReading).isPresent();
    }

    Collection<Attempt> all() {
        return byCall.values();
    }
}
