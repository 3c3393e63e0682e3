package dev.holdpoint.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.holdpoint.event.Changes;
import dev.holdpoint.event.Event;
import dev.holdpoint.event.Events;
import dev.holdpoint.event.Watch;
import dev.holdpoint.store.Ids;
import dev.holdpoint.testing.TestNode;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Two nodes on one database. NOTIFY reaches only one of them. */
class ClusterTest {

    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static TestNode hearing;
    private static TestNode deaf;

    @BeforeAll
    static void start() {
        hearing = TestNode.start("holdpoint.cluster.lease=4s");
        deaf = hearing.startPeer("holdpoint.cluster.lease=4s", "holdpoint.cluster.listen=false");
        until(() -> node(hearing).hearsHints() && !node(hearing).isAlone() && !node(deaf).isAlone());
    }

    @AfterAll
    static void stop() {
        Stream.of(deaf, hearing).forEach(TestNode::close);
    }

    @Test
    void hintsAloneWakeTenThousandWaiters() throws InterruptedException {
        List<Event> events = Stream.generate(() -> event(Ids.next(), "ann")).limit(10_000).toList();
        var asleep = new CountDownLatch(events.size());
        events.forEach(event -> hearing.bean(Changes.class).onCall(event.callId(), asleep::countDown));

        // No row is written, so no poll can find these.
        deaf.bean(Events.class).committed(events);

        assertThat(asleep.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void thePollCoversLostHints() {
        Changes changes = deaf.bean(Changes.class);
        for (int i = 0; i < 3; i++) {
            Event event = event(Ids.next(), "ann");
            try (Watch call = changes.ofCall(event.callId());
                    Watch own = changes.ofInbox(event.tenantId(), "agent", "ann", null);
                    Watch ofTalk = changes.ofInbox(event.tenantId(), "agent", null, event.conversation());
                    Watch all = changes.ofInbox(event.tenantId(), "agent", null, null)) {
                hearing.bean(Events.class).record(event);

                assertThat(List.of(call, own, ofTalk, all)).allMatch(watch -> watch.await(PATIENCE));
            }
        }
    }

    @Test
    void aLiveNodeProvesItWithoutHints() {
        until(() -> node(hearing).isAliveNow(node(deaf).id()));
        until(() -> node(deaf).isAliveNow(node(hearing).id()));
    }

    @Test
    void aLeaseIsNoProofOfLife() {
        UUID killed = Ids.next();
        hearing.jdbc().sql("insert into node (id, host, lease_until) values (?, 'gone', now() + interval '1 hour')")
                .param(killed).update();

        assertThat(node(hearing).isAliveNow(killed)).isFalse();
        assertThat(node(hearing).isAliveNow(Ids.next())).isFalse();
    }

    @Test
    void heartbeatsGoOnWhileThePoolIsExhausted() throws SQLException {
        var taken = new ArrayList<Connection>();
        try {
            while (taken.size() < deaf.bean(DataSource.class).unwrap(HikariDataSource.class)
                    .getMaximumPoolSize()) {
                taken.add(deaf.bean(DataSource.class).getConnection());
            }
            Instant exhausted = status(deaf).asOf();

            until(() -> status(deaf).seenAt().isAfter(exhausted));
        } finally {
            for (Connection connection : taken) {
                connection.close();
            }
        }
    }

    @Test
    void aDrainedNodeIsNotReadyUntilItIsResumed() {
        until(() -> hearing.bean(Nodes.class).drain(node(deaf).id()));
        until(() -> node(deaf).isDraining() && deaf.actuator().get("/health/readiness").status() == 503);

        until(() -> hearing.bean(Nodes.class).resume(node(deaf).id()));
        until(() -> !node(deaf).isDraining() && deaf.actuator().get("/health/readiness").status() == 200);
        assertThat(hearing.bean(Nodes.class).drain(Ids.next())).isFalse();
    }

    @Test
    void afterAnOutageANodeIsUnsteadyForALeaseAndListensAgain() {
        until(() -> node(hearing).isSteady());
        hearing.database().goDown();
        long back;
        try {
            until(() -> !node(hearing).isSteady() && !node(hearing).hearsHints());
            back = System.nanoTime();
        } finally {
            hearing.database().comeBack();
        }

        until(() -> node(hearing).isSteady());
        assertThat(Duration.ofNanos(System.nanoTime() - back)).isGreaterThan(Duration.ofSeconds(3));
        until(() -> node(hearing).hearsHints() && node(deaf).isSteady() && !node(deaf).isAlone());
    }

    private static Node node(TestNode node) {
        return node.bean(Node.class);
    }

    private static NodeStatus status(TestNode of) {
        return hearing.bean(Nodes.class).list().stream().filter(status -> status.id().equals(node(of).id())).findAny()
                .orElseThrow();
    }

    private static void until(Callable<Boolean> condition) {
        await().atMost(PATIENCE).ignoreExceptions().until(condition);
    }

    private static Event event(UUID callId, String subject) {
        return new Event(Ids.next(), Ids.next(), "agent", "input_request.created", Instant.now(), "test", callId, null,
                null, null, subject, "chat", null, null, Map.of());
    }
}
