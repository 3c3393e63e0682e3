package dev.holdpoint.call;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.call.Dispatch.Flight;
import dev.holdpoint.connector.Ask;
import dev.holdpoint.connector.Connector;
import dev.holdpoint.connector.Continuation;
import dev.holdpoint.connector.Exchange;
import dev.holdpoint.connector.Fault;
import dev.holdpoint.connector.Invocation;
import dev.holdpoint.connector.Outcome;
import dev.holdpoint.connector.Reply;
import dev.holdpoint.connector.Target;
import dev.holdpoint.endpoint.Rerun;
import dev.holdpoint.store.Ids;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Drives one call on this node, on its own virtual thread: through the gate, to the server, and each outcome back into
 * the row. It ends when the call ends, pauses with nothing to hold, or is taken over by another attempt.
 */
final class Attempt implements Exchange.Listener {

    private static final int MAX_RENEWALS = 2;
    private static final int MAX_QUEUED_ASKS = 32;
    private static final Duration POLL_RETRY = Duration.ofSeconds(2);
    private static final Duration POLL_PATIENCE = Duration.ofMinutes(5);

    private final Engine engine;
    private final Tether tether;
    private final ObjectNode params;
    private final TenantLoad.Slot slot;
    private final ReentrantLock lock = new ReentrantLock();
    private final OpenAsks asks = new OpenAsks();
    private final CountDownLatch dismissed = new CountDownLatch(1);
    /** Set while more can come from the server. */
    private volatile @Nullable Exchange reading;
    private Step step;
    private boolean hasNextStep = true;
    private Verdict.@Nullable Go go;
    /** Set while the answer that began this attempt has not reached the tool, so that its request can be reopened. */
    private @Nullable Claim claim;
    private @Nullable Deadline pollPatience;
    private @Nullable Report savedReport;
    private long sentAt;
    private int renewals;

    Attempt(Engine engine, Tether tether, ObjectNode params, TenantLoad.Slot slot, Step first, @Nullable Claim claim) {
        this.engine = engine;
        this.tether = tether;
        this.params = params;
        this.slot = slot;
        this.step = first;
        this.claim = claim;
    }

    /** Starts with the gate's verdict on the first step, which may have been reached already. */
    void start(Supplier<Verdict> firstPass) {
        engine.attempts().add(this);
        Thread.startVirtualThread(() -> run(firstPass));
    }

    private void run(Supplier<Verdict> firstPass) {
        Claim answered = claim;
        try (tether; slot; var _ = engine.changes().onCall(callId(), this::changed)) {
            for (Supplier<Verdict> pass = firstPass; hasNextStep && outlastsPause(); pass = this::passGate) {
                hasNextStep = false;
                Verdict verdict = tether.persistently(pass);
                locked(() -> heed(verdict));
                if (verdict instanceof Verdict.Go cleared && tether.owns()) {
                    exchange(cleared);
                }
            }
        } catch (RuntimeException e) {
            // The row, if there is one, is then an orphan of this node, which Recovery ends.
            tether.fail(e);
            if (call().isStored()) {
                Mishaps.log(callId(), e);
            }
        } finally {
            engine.attempts().remove(this);
            if (answered != null) {
                answered.markDispatched();
            }
        }
    }

    private boolean outlastsPause() {
        return !Deadline.after(step instanceof Step.Resume resume ? resume.pause() : Duration.ZERO).await(dismissed);
    }

    private Verdict passGate() {
        return engine.gate().pass(call());
    }

    private void heed(Verdict verdict) {
        switch (verdict) {
            case Verdict.Go cleared -> {
                go = cleared;
                tether.commit(Transition.SYSTEM, t -> t.send(cleared.target().credentialId()));
            }
            case Verdict.NeedsApproval(JsonNode definition) -> tether.commit(Transition.SYSTEM, t -> t.handTo(null)
                    .ask(Ids.next(), List.of(Questions.approval(t.before().origin(), params, definition))));
            case Verdict.NeedsSignIn(String url) when claim != null
                    && claim.request().asker() == InputRequest.Asker.SERVER ->
                undelivered(claim, Setback.signIn(url));
            case Verdict.NeedsSignIn(String url) -> tether.commit(Transition.SYSTEM,
                    t -> Reactions.signInNeeded(t, url, step instanceof Step.Resume r ? r.continuation() : null));
            case Verdict.Barred(Ending ending) -> tether.commit(Transition.SYSTEM, t -> t.ground().stop(ending));
            case Verdict.Unavailable(Fault fault) -> notSent(fault);
        }
    }

    private void exchange(Verdict.Go cleared) {
        Connector connector = engine.connector();
        Target target = cleared.target();
        Invocation invocation = call().origin().invocation(params, cleared.definition());
        if (step instanceof Step.Send(Continuation superseded) && superseded != null) {
            connector.release(target, superseded);
        }
        Exchange exchange = switch (step) {
            case Step.Send _ -> connector.call(target, invocation);
            case Step.Deliver reply ->
                connector.answer(target, invocation, reply.continuation(), reply.replies(), false);
            case Step.Resume resume -> connector.resume(target, invocation, resume.continuation());
        };
        reading = exchange;
        if (step instanceof Step.Send) {
            sent();
        }
        if (dismissed.getCount() > 0) {
            sentAt = System.nanoTime();
            exchange.run(this);
        }
        reading = null;
    }

    @Override
    public void sent() {
        if (claim != null) {
            claim.markDispatched();
        }
    }

    @Override
    public void outcome(Outcome outcome) {
        if (sentAt != 0) {
            engine.meters().serverTook(System.nanoTime() - sentAt);
            sentAt = 0;
        }
        locked(() -> {
            if (!(outcome instanceof Outcome.Asked asked && asked.held())) {
                reading = null;
            }
            Verdict.Go used = requireNonNull(go);
            Rerun policy = used.standing().rerun();
            switch (outcome) {
                case Outcome.Finished finished -> commit(t -> Reactions.finished(t, finished, policy));
                case Outcome.Failed failed -> commit(t -> Reactions.failed(t, failed, policy));
                case Outcome.Lost(Fault fault) -> commit(t -> Reactions.lost(t, fault, policy));
                case Outcome.Asked asked -> asked(asked);
                case Outcome.Deferred deferred -> deferred(deferred, used);
                case Outcome.NotSent(Fault fault) -> notSent(fault);
                case Outcome.Refused(Fault fault) when claim != null -> undelivered(claim, Setback.refused(fault));
                case Outcome.Refused(Fault fault) -> commit(t -> t.ground().stop(Ending.failed(fault)));
                case Outcome.Unauthorized _ when renewals >= MAX_RENEWALS -> notSent(Gate.STILL_UNAUTHORIZED);
                case Outcome.Unauthorized why -> {
                    renewals++;
                    tether.persistently(() -> engine.gate().rejected(used.standing(), used.target(), why))
                            .ifPresentOrElse(this::heed, () -> goOnWith(step));
                }
            }
        });
    }

    private void asked(Outcome.Asked asked) {
        Claim rerun = claim != null && claim.request().needsRerun() && !(step instanceof Step.Deliver) ? claim : null;
        Optional<Map<String, Reply>> replies = rerun == null ? Optional.empty() : rerun.repliesTo(asked.asks());
        if (rerun != null && replies.isPresent()) {
            answerAgain(rerun, asked, new Step.Deliver(asked.continuation(), replies.get()));
            return;
        }
        claim = null;
        if (asked.held() && !(slot.hold() && asks.waiting() < MAX_QUEUED_ASKS)) {
            commit(t -> t.halt(asked.continuation()).stop(TenantLoad.TOO_MANY_HELD));
            return;
        }
        asks.add(asked);
    }

    /** A re-run has asked what the person has already answered. */
    private void answerAgain(Claim rerun, Outcome.Asked asked, Step.Deliver delivery) {
        commit(t -> t.halt(asked.continuation()));
        Exchange held = reading;
        if (held == null) {
            goOnWith(delivery);
            return;
        }
        Verdict verdict = tether.persistently(this::passGate);
        heed(verdict);
        if (verdict instanceof Verdict.Go cleared && tether.owns()) {
            engine.inBandReplies().post(call(), params, cleared, delivery)
                    .ifPresentOrElse(setback -> undelivered(rerun, setback), held::answered);
        }
        claim = null;
    }

    private void deferred(Outcome.Deferred deferred, Verdict.Go used) {
        if (step instanceof Step.Deliver || (claim != null && !claim.request().needsRerun())) {
            claim = null;
        }
        pollPatience = null;
        renewals = 0;
        if (deferred.repeatable()) {
            commit(t -> Reactions.deferred(t, deferred.continuation(), used.standing().rerun()));
            if (tether.callIsOver()) {
                engine.connector().release(used.target(), deferred.continuation());
            }
        }
        goOnWith(new Step.Resume(deferred.continuation(), deferred.pause()));
    }

    private void notSent(Fault fault) {
        if (step instanceof Step.Resume resume && call().dispatch().flight() == Flight.RESUMABLE) {
            // The work goes on at the server, so a failed poll is only a reason to poll again.
            pollPatience = requireNonNullElse(pollPatience, Deadline.after(POLL_PATIENCE));
            if (!pollPatience.hasPassed()) {
                goOnWith(new Step.Resume(resume.continuation(), POLL_RETRY));
                return;
            }
        } else if (claim != null) {
            undelivered(claim, Setback.notSent(fault));
            return;
        }
        tether.commit(Transition.SYSTEM, t -> t.ground().stop(Ending.failed(fault)));
    }

    private void undelivered(Claim claimed, Setback setback) {
        claimed.suffer(setback);
        Rerun policy = go == null ? Rerun.CONFIRM : go.standing().rerun();
        tether.commit(Transition.SYSTEM, t -> Reactions.undelivered(t, claimed.request(), setback, policy, false));
    }

    @Override
    public void abandoned(String askId) {
        locked(() -> asks.abandon(askId));
    }

    @Override
    public void linksCompleted() {
        locked(() -> {
            OpenAsks.Shown links = asks.shown();
            Exchange listening = reading;
            commit(t -> t.withdrawIfPending(Note.LINKS_DONE));
            if (links != null && listening != null && tether.owns()) {
                asks.settle();
                listening.abort();
                goOnWith(new Step.Deliver(links.asked().continuation(), links.asked().asks().stream()
                        .collect(Collectors.toMap(Ask::key, _ -> new Reply(true, null)))));
            }
        });
    }

    @Override
    public void checkpoint(Continuation continuation) {
        locked(() -> commit(t -> Reactions.checkpoint(t, continuation)));
    }

    @Override
    public void notification(String method, JsonNode notification) {
        tether.note(method, notification);
        engine.followers().notified(callId(), method, notification);
    }

    /** Somebody committed to the call's row. */
    void changed() {
        if (!lock.isHeldByCurrentThread()) {
            Thread.startVirtualThread(() -> locked(tether::catchUp));
        }
    }

    /** This node is about to post the answer, so the exchange must know before the server reacts to it. */
    void claimed(Call call) {
        locked(() -> tether.see(call));
    }

    /** Does the work, then whatever the row now calls for. */
    private void locked(Runnable work) {
        lock.lock();
        try {
            work.run();
            showNextAsk();
            if (!tether.owns()) {
                letGo();
            }
        } finally {
            lock.unlock();
        }
    }

    private void showNextAsk() {
        if (asks.isSuperseded()) {
            commit(t -> t.withdrawIfPending(Note.SUPERSEDED));
        }
        if (!tether.owns() || !call().isWorking()) {
            return;
        }
        Exchange exchange = reading;
        if (asks.settle() && exchange != null) {
            exchange.answered();
        }
        OpenAsks.Shown next = asks.showNext();
        if (next != null) {
            commit(t -> Reactions.asked(t, next.requestId(), next.asked(), engine.settings().maxRounds()));
            showNextAsk();
        }
    }

    private void letGo() {
        Exchange exchange = reading;
        if (exchange != null && tether.callIsOver()) {
            reading = null;
            Thread.startVirtualThread(exchange::release);
        }
        abort();
    }

    /** Stops without a word to the server. */
    void abort() {
        dismissed.countDown();
        Exchange exchange = reading;
        if (exchange != null) {
            reading = null;
            exchange.abort();
        }
    }

    /** Stores a call whose caller will not wait for the gate any longer. */
    void store() {
        locked(() -> tether.commit(Transition.SYSTEM, _ -> {}));
    }

    void saveReport() {
        Report report = tether.report();
        if (report != null && !report.equals(savedReport)) {
            engine.ledger().report(call(), report);
            savedReport = report;
        }
    }

    private void commit(Consumer<Transition> decision) {
        tether.commit(Transition.SERVER, decision);
    }

    private void goOnWith(Step next) {
        step = next;
        hasNextStep = true;
    }

    boolean isReading() {
        return reading != null;
    }

    Call call() {
        return tether.call();
    }

    UUID callId() {
        return call().id();
    }
}
