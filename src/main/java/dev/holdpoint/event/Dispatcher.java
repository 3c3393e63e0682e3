package dev.holdpoint.event;

import static java.util.stream.Collectors.groupingBy;

import dev.holdpoint.cluster.Loop;
import dev.holdpoint.cluster.Node;
import dev.holdpoint.event.DeliveryRound.Result;
import dev.holdpoint.event.EventLog.Page;
import dev.holdpoint.store.Lane;
import dev.holdpoint.vault.Vault;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Finds the webhooks that have work and gives each a thread of its own, so that a slow receiver delays only itself. */
@Component
class Dispatcher implements SmartLifecycle {

    private static final Logger log = LoggerFactory.getLogger(Dispatcher.class);
    private static final Duration LOOK_EVERY = Duration.ofMillis(200);
    private static final Duration REST_AFTER_FAILURE = Duration.ofSeconds(5);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(2);
    private static final int CLAIMS_AT_ONCE = 2000;
    private static final int PAGE = 200;

    private final Loop loop = new Loop("webhook-dispatcher", this::look);
    private final Map<UUID, Thread> rounds = new ConcurrentHashMap<>();
    private final Lane lane = new Lane(4);
    private final WebhookClaims claims;
    private final Bystanders bystanders;
    private final DeliveryRound round;
    private final Deliveries deliveries;
    private final EventLog events;
    private final Vault vault;
    private final Node node;
    private final Clock clock;

    Dispatcher(WebhookClaims claims, Bystanders bystanders, DeliveryRound round, Deliveries deliveries, EventLog events,
            Vault vault, Node node, Clock clock) {
        this.claims = claims;
        this.bystanders = bystanders;
        this.round = round;
        this.deliveries = deliveries;
        this.events = events;
        this.vault = vault;
        this.node = node;
        this.clock = clock;
    }

    private Duration look() {
        if (!node.isDraining()) {
            claims.claim(rounds.keySet(), CLAIMS_AT_ONCE).stream().collect(groupingBy(Webhook::tenantId)).values()
                    .forEach(this::begin);
        }
        return LOOK_EVERY;
    }

    private void begin(List<Webhook> ofOneTenant) {
        var movedOn = CompletableFuture.supplyAsync(() -> lane.get(() -> bystanders.moveOn(ofOneTenant)),
                Thread::startVirtualThread);
        for (Webhook webhook : ofOneTenant) {
            Thread thread = Thread.ofVirtual().unstarted(() -> serve(webhook, movedOn));
            rounds.put(webhook.id(), thread);
            thread.start();
        }
    }

    private void serve(Webhook webhook, CompletableFuture<Set<UUID>> movedOn) {
        boolean behind = false;
        try {
            behind = !movedOn.join().contains(webhook.id()) && deliverPage(webhook);
        } catch (RuntimeException e) {
            log.warn("A round of webhook {} failed and will be repeated: {}", webhook.id(), e.getClass().getName());
            LockSupport.parkNanos(REST_AFTER_FAILURE.toNanos());
        } finally {
            rounds.remove(webhook.id());
        }
        if (behind) {
            loop.nudge();
        }
    }

    /** Returns whether more may be waiting. */
    private boolean deliverPage(Webhook webhook) {
        var due = new ArrayList<>(lane.get(() -> deliveries.due(webhook.id(), PAGE)));
        Page<Event> page = lane.get(() -> events.read(webhook.selection(), webhook.cursor(), PAGE));
        page.entries().forEach(
                entry -> due.add(new Delivery(entry.value(), entry.position().tx(), 0, null, clock.instant())));
        List<Result> results = due.isEmpty() ? List.of() : round.run(webhook.destination(vault), due, node::isDraining);
        return lane.get(() -> claims.settle(webhook, page.next(), results)) && (page.full() || due.size() >= PAGE);
    }

    @Override
    public void start() {
        loop.start();
    }

    /** A round that does not end in time is repeated by another node. */
    @Override
    public void stop() {
        loop.stop();
        long deadline = System.nanoTime() + STOP_LIMIT.toNanos();
        try {
            for (Thread thread : rounds.values()) {
                thread.join(Duration.ofNanos(deadline - System.nanoTime()));
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean isRunning() {
        return loop.isRunning();
    }

    @Override
    public boolean isPauseable() {
        return false;
    }

    /** Just before the lease is given back. */
    @Override
    public int getPhase() {
        return 1;
    }
}
