package dev.holdpoint.facade;

import dev.holdpoint.event.Registration;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Listeners by topic. */
final class Roster<T> {

    private final Map<UUID, Map<Object, T>> byTopic = new ConcurrentHashMap<>();

    Registration add(UUID topic, T listener) {
        var entry = new Object();
        byTopic.compute(topic, (_, others) -> {
            Map<Object, T> all = others == null ? new ConcurrentHashMap<>(2) : others;
            all.put(entry, listener);
            return all;
        });
        return () -> byTopic.computeIfPresent(topic, (_, all) -> {
            all.remove(entry);
            return all.isEmpty() ? null : all;
        });
    }

    Collection<T> at(UUID topic) {
        return byTopic.getOrDefault(topic, Map.of()).values();
    }

    Set<UUID> topics() {
        return byTopic.keySet();
    }
}
