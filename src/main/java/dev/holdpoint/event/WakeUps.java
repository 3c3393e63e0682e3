package dev.holdpoint.event;

import dev.holdpoint.cluster.Hints;
import dev.holdpoint.cluster.Loop;
import dev.holdpoint.cluster.Node;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.UUID;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/**
 * Brings events to their watchers: directly on this node, by a hint on the others. In case a hint is lost, each node
 * also polls the end of the table, at a cost that does not depend on how many wait. A node that is alone does neither.
 */
@Component
class WakeUps implements SmartLifecycle {

    private static final Duration POLL_BESIDE_HINTS = Duration.ofSeconds(1);
    private static final Duration POLL_WITHOUT_HINTS = Duration.ofMillis(200);
    private static final int MAX_POLLED = 50_000;
    private static final int RADIX = Character.MAX_RADIX;

    private final Loop poll = new Loop("event-poll", this::poll);
    private final Watchers watchers;
    private final EventLog log;
    private final Node node;
    private final Hints.Topic hint;
    private @Nullable Cursor polled;

    WakeUps(Watchers watchers, EventLog log, Node node, Hints hints) {
        this.watchers = watchers;
        this.log = log;
        this.node = node;
        this.hint = hints.topic("e", topic -> watchers.wake(Long.parseLong(topic, RADIX)));
    }

    void announce(Event event) {
        Topics.touchedBy(event.tenantId(), event.instance(), event.subject(), event.conversation(), event.callId(),
                event.type(), topic -> {
                    watchers.wake(topic);
                    if (!node.isAlone()) {
                        hint.send(Long.toString(topic, RADIX));
                    }
                });
    }

    private Duration poll() {
        // Read first, so that one more poll follows the departure of the last other node.
        boolean alone = node.isAlone();
        Cursor reached = polled != null ? wakeSince(polled) : alone ? null : skipToEnd();
        polled = alone ? null : reached;
        return node.hearsHints() ? POLL_BESIDE_HINTS : POLL_WITHOUT_HINTS;
    }

    private Cursor wakeSince(Cursor cursor) {
        var topics = new HashSet<Long>();
        var page = log.read(Selection.EVERYTHING, cursor, MAX_POLLED,
                "tenant_id, instance, subject, conversation, call_id, type",
                (row, _) -> collectTopics(row, topics::add));
        if (page.full()) {
            return skipToEnd();
        }
        topics.forEach(watchers::wake);
        return page.next();
    }

    private Cursor skipToEnd() {
        Cursor end = log.end();
        watchers.wakeAll();
        return end;
    }

    private static String collectTopics(ResultSet row, LongConsumer topics) throws SQLException {
        String type = row.getString("type");
        Topics.touchedBy(row.getObject("tenant_id", UUID.class), row.getString("instance"), row.getString("subject"),
                row.getString("conversation"), row.getObject("call_id", UUID.class), type, topics);
        return type;
    }

    @Override
    public void start() {
        poll.start();
    }

    @Override
    public void stop() {
        watchers.dismiss();
        poll.stop();
    }

    @Override
    public boolean isRunning() {
        return poll.isRunning();
    }

    @Override
    public boolean isPauseable() {
        return false;
    }

    /** Waits end after the calls under way have had their time, and before the web server waits for its requests. */
    @Override
    public int getPhase() {
        return DEFAULT_PHASE - 512;
    }
}
