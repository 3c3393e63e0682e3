package dev.holdpoint.connector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;

/** An exchange that runs on a thread of its own, and all that its listener has heard. */
final class Running implements Exchange.Listener {

    final Exchange exchange;
    final List<String> abandoned = new CopyOnWriteArrayList<>();
    final List<Continuation> checkpoints = new CopyOnWriteArrayList<>();
    final List<JsonNode> notifications = new CopyOnWriteArrayList<>();
    final AtomicInteger sent = new AtomicInteger();
    final AtomicInteger linksCompleted = new AtomicInteger();

    private final BlockingQueue<Outcome> outcomes = new LinkedBlockingQueue<>();
    private final CompletableFuture<Void> run;

    Running(Exchange exchange) {
        this.exchange = exchange;
        run = CompletableFuture.runAsync(() -> exchange.run(this), Thread::startVirtualThread);
    }

    <T extends Outcome> T next(Class<T> expected) {
        Bench.eventually(() -> run.isDone() || !outcomes.isEmpty());
        if (run.isDone()) {
            run.join();
        }
        Outcome outcome = outcomes.poll();
        assertThat(outcome).isInstanceOf(expected);
        return expected.cast(outcome);
    }

    Outcome.Asked asked() {
        return next(Outcome.Asked.class);
    }

    /** The text of the result. */
    String text() {
        return next(Outcome.Finished.class).result().at("/content/0/text").asString();
    }

    /** Waits for the end, before which nothing more may come. */
    Running ended() {
        run.orTimeout(30, TimeUnit.SECONDS).join();
        assertThat(outcomes).isEmpty();
        return this;
    }

    @Override
    public void outcome(Outcome outcome) {
        outcomes.add(outcome);
    }

    @Override
    public void sent() {
        sent.incrementAndGet();
    }

    @Override
    public void abandoned(String askId) {
        abandoned.add(askId);
    }

    @Override
    public void linksCompleted() {
        linksCompleted.incrementAndGet();
    }

    @Override
    public void checkpoint(Continuation continuation) {
        checkpoints.add(continuation);
    }

    @Override
    public void notification(String method, JsonNode params) {
        notifications.add(params);
    }
}
