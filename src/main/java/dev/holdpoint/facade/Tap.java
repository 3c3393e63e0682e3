package dev.holdpoint.facade;

import dev.holdpoint.connector.Listening;
import dev.holdpoint.endpoint.Reading;
import dev.holdpoint.memory.Share;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One stream from a server, kept open for as long as somebody holds it, and opened again when it ends. */
final class Tap {

    private static final Duration FIRST_RETRY = Duration.ofSeconds(2);
    /** A stream is also replaced at this age, so that it does not outlive its credential for long. */
    private static final Duration LONGEST = Duration.ofMinutes(5);

    private final Function<Set<String>, Reading<Listening.Open>> opener;
    private final Share memory;
    private final Map<Object, Set<String>> holders = new ConcurrentHashMap<>();
    private final ReentrantLock lock = new ReentrantLock();
    private volatile Listening.@Nullable Open stream;
    private volatile @Nullable Set<String> subscribed;
    private volatile long opened;
    private volatile Duration retry = FIRST_RETRY;

    Tap(Function<Set<String>, Reading<Listening.Open>> opener, Share memory) {
        this.opener = opener;
        this.memory = memory;
    }

    Share memory() {
        return memory;
    }

    Tap heldBy(Object holder, Set<String> resources) {
        holders.put(holder, resources);
        return this;
    }

    void release(Object holder) {
        holders.remove(holder);
    }

    void abandon() {
        holders.clear();
        tend();
    }

    boolean isHeld() {
        return !holders.isEmpty();
    }

    boolean needsTending() {
        return !isHeld() || (!lock.isLocked() && isStale());
    }

    /** The new stream opens before the old one closes, so that nothing is missed between them. */
    void tend() {
        lock.lock();
        Listening.Open old = stream;
        try {
            if (isHeld() && !isStale()) {
                return;
            }
            stream = null;
            if (isHeld()) {
                open(old != null && old.isOpen());
            }
        } finally {
            boolean replaced = old != null && !old.equals(stream);
            lock.unlock();
            if (old != null && replaced) {
                old.close();
            }
        }
    }

    private void open(boolean wasOpen) {
        Set<String> resources = wanted();
        retry = wasOpen || subscribed == null || isOlderThan(retry.multipliedBy(10))
                ? FIRST_RETRY
                : Collections.min(List.of(retry.multipliedBy(2), LONGEST));
        subscribed = resources;
        opened = System.nanoTime();
        stream = opener.apply(resources) instanceof Reading.Read<Listening.Open>(var open) ? open : null;
    }

    private boolean isStale() {
        Listening.Open current = stream;
        Set<String> resources = subscribed;
        return resources == null || !resources.containsAll(wanted())
                || isOlderThan(current != null && current.isOpen() ? LONGEST : retry);
    }

    private boolean isOlderThan(Duration age) {
        return System.nanoTime() - opened >= age.toNanos();
    }

    private Set<String> wanted() {
        return holders.values().stream().flatMap(Set::stream).collect(Collectors.toSet());
    }
}
