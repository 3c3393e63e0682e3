package dev.holdpoint.event;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Those who wait on this node, by topic. Each costs a map entry, and no timer, statement or connection. */
@Component
class Watchers {

    private static final Logger log = LoggerFactory.getLogger(Watchers.class);

    private final Map<Long, Set<Listener>> byTopic = new ConcurrentHashMap<>();
    private volatile boolean dismissed;

    Registration listen(long topic, Runnable action) {
        var listener = new Listener(topic, action);
        byTopic.compute(topic, (_, present) -> {
            Set<Listener> listeners = present == null ? ConcurrentHashMap.newKeySet(1) : present;
            listeners.add(listener);
            return listeners;
        });
        return listener;
    }

    Watch watch(long topic) {
        var changes = new Semaphore(0);
        return new Waiter(changes, listen(topic, changes::release));
    }

    void wake(long topic) {
        byTopic.getOrDefault(topic, Set.of()).forEach(Listener::wake);
    }

    void wakeAll() {
        byTopic.keySet().forEach(this::wake);
    }

    /** Ends every wait, now and from now on, so that long-polls and streams do not hold up a stop. */
    void dismiss() {
        dismissed = true;
        wakeAll();
    }

    boolean areDismissed() {
        return dismissed;
    }

    private final class Listener implements Registration {

        private final long topic;
        private final Runnable action;

        Listener(long topic, Runnable action) {
            this.topic = topic;
            this.action = action;
        }

        /** It runs on the thread of whoever made the change, who must not suffer from its failure. */
        void wake() {
            try {
                action.run();
            } catch (RuntimeException e) {
                log.error("A listener failed", e);
            }
        }

        @Override
        public void close() {
            byTopic.computeIfPresent(topic, (_, listeners) -> {
                listeners.remove(this);
                return listeners.isEmpty() ? null : listeners;
            });
        }
    }

    private final class Waiter implements Watch {

        private final Semaphore changes;
        private final Registration registration;

        Waiter(Semaphore changes, Registration registration) {
            this.changes = changes;
            this.registration = registration;
        }

        @Override
        public boolean await(Duration limit) {
            try {
                if (dismissed || !changes.tryAcquire(TimeUnit.NANOSECONDS.convert(limit), TimeUnit.NANOSECONDS)) {
                    return false;
                }
                changes.drainPermits();
                return !dismissed;
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                return false;
            }
        }

        @Override
        public void close() {
            registration.close();
        }
    }
}
