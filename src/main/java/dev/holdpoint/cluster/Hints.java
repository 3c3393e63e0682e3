package dev.holdpoint.cluster;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Tells the other nodes an id, by NOTIFY. A hint may be lost, so it only ever speeds up what a poll would find. NOTIFY
 * holds a server-wide lock through its commit, so hints are gathered and sent apart from all other work.
 */
@Component
public class Hints {

    /** Sends short ASCII ids without spaces. It never blocks, and does nothing while the node is alone. */
    public interface Topic {
        void send(String id);
    }

    static final String CHANNEL = "holdpoint";

    /** PostgreSQL takes payloads shorter than 8000 bytes. */
    private static final int FULL_PAYLOAD = 7500;

    /** Each NOTIFY wakes a backend for every node, so the busier the database, the more hints go together. */
    private static final int GATHER_PER_SEND = 10;
    private static final long LEAST_GATHER_NANOS = 2_000_000;
    private static final long MOST_GATHER_NANOS = 20_000_000;

    private final Map<String, Consumer<String>> receivers = new ConcurrentHashMap<>();
    private final Set<String> unsent = ConcurrentHashMap.newKeySet();
    private final Loop sender = new Loop("hint-sender", this::sendGathered);
    private final JdbcClient jdbc;
    private final Lease lease;
    private final String signature;

    Hints(ReservedConnections connections, Lease lease) {
        this.jdbc = connections.jdbc();
        this.lease = lease;
        this.signature = lease.id().toString();
    }

    /** The receiver gets what other nodes send on this topic, and must not block. */
    public Topic topic(String name, Consumer<String> receiver) {
        receivers.put(name, receiver);
        return id -> {
            if (!lease.latest().alone() && unsent.add(name + ':' + id)) {
                sender.nudge();
            }
        };
    }

    Loop sender() {
        return sender;
    }

    void receive(String payload) {
        if (payload.startsWith(signature)) {
            return;
        }
        for (String hint : payload.split(" ", -1)) {
            int colon = hint.indexOf(':');
            Consumer<String> receiver = colon < 0 ? null : receivers.get(hint.substring(0, colon));
            if (receiver != null) {
                receiver.accept(hint.substring(colon + 1));
            }
        }
    }

    private Duration sendGathered() throws InterruptedException {
        if (!unsent.isEmpty()) {
            long start = System.nanoTime();
            jdbc.sql("select pg_notify(?, payload) from unnest(?::text[]) payload")
                    .params(CHANNEL, takePayloads().toArray(String[]::new)).query().listOfRows();
            Thread.sleep(Duration.ofNanos(Math.clamp(GATHER_PER_SEND * (System.nanoTime() - start),
                    LEAST_GATHER_NANOS, MOST_GATHER_NANOS)));
        }
        return Duration.ofMinutes(1);
    }

    private List<String> takePayloads() {
        var payloads = new ArrayList<String>();
        for (var hints = unsent.iterator(); hints.hasNext();) {
            var payload = new StringBuilder(signature);
            while (hints.hasNext() && payload.length() < FULL_PAYLOAD) {
                payload.append(' ').append(hints.next());
                hints.remove();
            }
            payloads.add(payload.toString());
        }
        return payloads;
    }
}
