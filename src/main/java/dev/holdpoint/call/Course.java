package dev.holdpoint.call;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.connector.Fault;
import dev.holdpoint.connector.Outcome;
import dev.holdpoint.connector.Target;
import dev.holdpoint.endpoint.Rerun;
import dev.holdpoint.store.Ids;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import tools.jackson.databind.JsonNode;

/** What an attempt sends next, and what it does when the gate or the network will not let that through. */
final class Course implements AutoCloseable {

    private static final int MAX_RENEWALS = 2;
    private static final Duration POLL_RETRY = Duration.ofSeconds(2);
    private static final Duration POLL_PATIENCE = Duration.ofMinutes(5);

    private final Gate gate;
    private final ApplicationEventPublisher publisher;
    private final Tether tether;
    private final @Nullable Claim firstClaim;
    private Step step;
    private boolean stepIsDue = true;
    /** Set while the answer that began this attempt has not reached the tool, so that its request can be reopened. */
    private @Nullable Claim claim;
    private Rerun policy = Rerun.CONFIRM;
    private @Nullable Deadline pollPatience;
    private int renewals;

    Course(Engine engine, Tether tether, Step first, @Nullable Claim claim) {
        gate = engine.gate();
        publisher = engine.publisher();
        this.tether = tether;
        this.step = first;
        this.claim = claim;
        firstClaim = claim;
    }

    Step step() {
        return step;
    }

    /** Whether there is a step to take. Each is taken once. */
    boolean takeStep() {
        boolean due = stepIsDue;
        stepIsDue = false;
        return due;
    }

    void goOnWith(Step next) {
        step = next;
        stepIsDue = true;
    }

    Verdict passGate() {
        return gate.pass(tether.call());
    }

    void heed(Verdict verdict) {
        switch (verdict) {
            case Verdict.Go go -> {
                policy = go.standing().rerun();
                commit(t -> t.send(go.target().credentialId()));
            }
            case Verdict.NeedsApproval(JsonNode definition) -> commit(t -> t.handTo(null).ask(Ids.next(),
                    List.of(Questions.approval(t.before().origin(), tether.params(), definition))));
            case Verdict.NeedsSignIn(String url, var _) when claim != null && claim.answersServer() ->
                undelivered(Setback.signIn(url));
            case Verdict.NeedsSignIn(String url, Target refused) -> {
                commit(t -> Reactions.signInNeeded(t, url,
                        step instanceof Step.Resume resume ? resume.continuation() : null));
                publisher.publishEvent(new SignInAwaited(tether.call(), refused));
            }
            case Verdict.Barred(Ending ending) -> commit(t -> t.ground().stop(ending));
            case Verdict.Unavailable(Fault fault) -> notSent(fault);
        }
    }

    void unauthorized(Verdict.Go used, Outcome.Unauthorized why) {
        if (renewals++ >= MAX_RENEWALS) {
            notSent(Gate.STILL_UNAUTHORIZED);
        } else {
            tether.persistently(() -> gate.rejected(used.standing(), used.target(), why))
                    .ifPresentOrElse(this::heed, () -> goOnWith(step));
        }
    }

    void notSent(Fault fault) {
        if (!(step instanceof Step.Resume resume)) {
            undelivered(Setback.notSent(fault));
            return;
        }
        // The server has taken the call, so not reaching it now is only a reason to try again.
        pollPatience = requireNonNullElse(pollPatience, Deadline.after(POLL_PATIENCE));
        if (pollPatience.hasPassed()) {
            commit(t -> t.stop(Ending.failed(fault)));
        } else {
            goOnWith(new Step.Resume(resume.continuation(), POLL_RETRY));
        }
    }

    /** Nothing reached the tool. An answer's request is reopened, and any other call fails. */
    void undelivered(Setback setback) {
        Claim claimed = claim;
        if (claimed == null) {
            commit(t -> t.ground().stop(Ending.failed(setback.fault())));
        } else {
            claimed.suffer(setback);
            commit(t -> Reactions.undelivered(t, claimed.request(), setback, policy, false));
        }
    }

    /** The server has taken the step, and wants to be asked again after a pause. */
    void deferred(Outcome.Deferred deferred) {
        if (!awaitsRerunsAsk()) {
            claim = null;
        }
        pollPatience = null;
        renewals = 0;
        goOnWith(new Step.Resume(deferred.continuation(), deferred.pause()));
    }

    /** The person's answer, if this is a re-run's first ask and they have answered the very same. */
    Optional<Step.Deliver> earlierAnswerTo(Outcome.Asked asked) {
        return Optional.ofNullable(awaitsRerunsAsk() ? claim : null).flatMap(rerun -> rerun.repliesTo(asked.asks()))
                .map(replies -> new Step.Deliver(asked.continuation(), replies));
    }

    /** The answer has reached the tool or is of no more use, so its request can no longer be reopened. */
    void dropClaim() {
        claim = null;
    }

    void markDispatched() {
        if (firstClaim != null) {
            firstClaim.markDispatched();
        }
    }

    @Override
    public void close() {
        markDispatched();
    }

    private boolean awaitsRerunsAsk() {
        return claim != null && claim.request().needsRerun() && !(step instanceof Step.Deliver);
    }

    private void commit(Consumer<Transition> decision) {
        tether.commit(Transition.SYSTEM, decision);
    }
}
