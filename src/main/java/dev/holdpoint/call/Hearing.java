package dev.holdpoint.call;

import dev.holdpoint.connector.Ask;
import dev.holdpoint.connector.Continuation;
import dev.holdpoint.connector.Exchange;
import dev.holdpoint.connector.Fault;
import dev.holdpoint.connector.Outcome;
import dev.holdpoint.connector.Reply;
import dev.holdpoint.endpoint.Rerun;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Listens to one exchange with a server, and keeps it and the call's row in step. */
final class Hearing implements Exchange.Listener {

    private static final int MAX_QUEUED_ASKS = 32;

    private final Engine engine;
    private final Tether tether;
    private final Course course;
    private final TenantLoad.Slot slot;
    private final Verdict.Go go;
    private final Exchange exchange;
    private final Consumer<Runnable> locked;
    private final OpenAsks asks = new OpenAsks();
    private final AtomicBoolean open = new AtomicBoolean(true);
    private long sentAt;

    Hearing(Engine engine, Tether tether, Course course, TenantLoad.Slot slot, Verdict.Go go, Exchange exchange,
            Consumer<Runnable> locked) {
        this.engine = engine;
        this.tether = tether;
        this.course = course;
        this.slot = slot;
        this.go = go;
        this.exchange = exchange;
        this.locked = locked;
    }

    void run() {
        // The connector tells when a reply has left, but an approved or re-run call carries none.
        if (course.step() instanceof Step.Send) {
            sent();
        }
        sentAt = System.nanoTime();
        exchange.run(this);
        open.set(false);
    }

    @Override
    public void sent() {
        course.markDispatched();
    }

    @Override
    public void outcome(Outcome outcome) {
        if (sentAt != 0) {
            engine.meters().serverTook(System.nanoTime() - sentAt);
            sentAt = 0;
        }
        Rerun policy = go.standing().rerun();
        locked.accept(() -> {
            if (!(outcome instanceof Outcome.Asked asked && asked.held())) {
                open.set(false);
            }
            switch (outcome) {
                case Outcome.Finished finished -> commit(t -> Reactions.finished(t, finished, policy));
                case Outcome.Failed failed -> commit(t -> Reactions.failed(t, failed, policy));
                case Outcome.Lost(Fault fault) -> commit(t -> Reactions.lost(t, fault, policy));
                case Outcome.Asked asked -> asked(asked);
                case Outcome.Deferred deferred -> deferred(deferred, policy);
                case Outcome.NotSent(Fault fault) -> course.notSent(fault);
                case Outcome.Refused(Fault fault) -> course.undelivered(Setback.refused(fault));
                case Outcome.Unauthorized why -> course.unauthorized(go, why);
            }
        });
    }

    private void asked(Outcome.Asked asked) {
        Optional<Step.Deliver> earlierAnswer = course.earlierAnswerTo(asked);
        if (earlierAnswer.isPresent()) {
            answerAgain(earlierAnswer.get(), asked.held());
            return;
        }
        course.dropClaim();
        if (!asked.held() || (slot.hold() && asks.waiting() < MAX_QUEUED_ASKS)) {
            asks.add(asked);
        } else if (asked.continuation().tie() == Continuation.Tie.FREE) {
            // Listening for the links' completions only spares the person an answer.
            abort();
            asks.add(new Outcome.Asked(asked.id(), asked.asks(), asked.continuation(), false));
        } else {
            commit(t -> t.halt(asked.continuation()).stop(TenantLoad.TOO_MANY_HELD));
        }
    }

    /** A re-run has asked what the person has already answered. Like any answer, it passes the gate. */
    private void answerAgain(Step.Deliver delivery, boolean inBand) {
        commit(t -> t.halt(delivery.continuation()));
        if (!inBand) {
            course.goOnWith(delivery);
            return;
        }
        Verdict verdict = tether.persistently(course::passGate);
        course.heed(verdict);
        if (verdict instanceof Verdict.Go cleared && tether.owns()) {
            engine.inBandReplies().post(tether.call(), tether.params(), cleared, delivery)
                    .ifPresentOrElse(course::undelivered, exchange::answered);
        }
        course.dropClaim();
    }

    private void deferred(Outcome.Deferred deferred, Rerun policy) {
        if (deferred.repeatable()) {
            commit(t -> Reactions.deferred(t, deferred.continuation(), policy));
            if (tether.callIsOver()) {
                engine.connector().release(go.target(), deferred.continuation());
            }
        }
        course.deferred(deferred);
    }

    @Override
    public void abandoned(String askId) {
        locked.accept(() -> asks.abandon(askId));
    }

    @Override
    public void linksCompleted() {
        locked.accept(() -> {
            OpenAsks.Shown links = asks.shown();
            commit(t -> t.withdrawIfPending(Note.LINKS_DONE));
            if (links != null && tether.owns()) {
                abort();
                course.goOnWith(new Step.Deliver(links.asked().continuation(), links.asked().asks().stream()
                        .collect(Collectors.toMap(Ask::key, _ -> new Reply(true, null)))));
            }
        });
    }

    @Override
    public void standingStreamOpen() {
        slot.addStandingStream(go.target().url());
    }

    @Override
    public void checkpoint(Continuation continuation) {
        locked.accept(() -> commit(t -> Reactions.checkpoint(t, continuation)));
    }

    @Override
    public void notification(String method, JsonNode params) {
        tether.note(method, params);
        engine.followers().notified(tether.call().id(), method, params);
    }

    /** Shows the next ask once the call is free for it, and releases the server once the call is over. */
    void followRow() {
        InputRequest pending = tether.call().pending();
        if (pending != null && asks.reopen(pending.id())) {
            exchange.reopened();
        }
        if (asks.isSuperseded()) {
            commit(t -> t.withdrawIfPending(Note.SUPERSEDED));
        }
        while (tether.owns() && tether.call().isWorking()) {
            if (asks.settle() && isOpen()) {
                exchange.answered();
            }
            OpenAsks.Shown next = asks.showNext();
            if (next == null) {
                break;
            }
            commit(t -> Reactions.asked(t, next.requestId(), next.asked(), engine.settings().maxRounds()));
        }
        if (tether.callIsOver() && tether.wasLastToDrive(tether.call()) && open.getAndSet(false)) {
            Thread.startVirtualThread(exchange::release);
        }
    }

    void abort() {
        if (open.getAndSet(false)) {
            exchange.abort();
        }
    }

    boolean isOpen() {
        return open.get();
    }

    private void commit(Consumer<Transition> decision) {
        tether.commit(Transition.SERVER, decision);
    }
}
