package dev.holdpoint.call;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.api.Problem;
import dev.holdpoint.cluster.Node;
import dev.holdpoint.connector.Continuation;
import dev.holdpoint.connector.Continuation.Tie;
import dev.holdpoint.endpoint.RememberedApprovals;
import dev.holdpoint.endpoint.Rerun;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Carries out a valid decision. Of many that race for one request, the one whose claim commits wins. */
@Component
class Resolutions {

    private static final Ending RERUN_FORBIDDEN = Ending.failed("rerun_forbidden",
            "The server stopped waiting for the answer, and the endpoint forbids re-runs.");

    /** The call as committed, and the claim if an answer is on its way to the server. */
    record Resolution(Call call, @Nullable Claim claim) {}

    /** An answer at the gate. */
    private record Case(Call call, InputRequest request, ObjectNode params, Decision decision, String actor) {

        Transition resolve(Transition t) {
            return t.resolve(decision.status(), decision.measures());
        }
    }

    private final Gate gate;
    private final Transitions transitions;
    private final Driver driver;
    private final Attempts attempts;
    private final InBandReplies inBandReplies;
    private final RememberedApprovals remembered;
    private final Node node;

    Resolutions(Gate gate, Transitions transitions, Driver driver, Attempts attempts, InBandReplies inBandReplies,
            RememberedApprovals remembered, Node node) {
        this.gate = gate;
        this.transitions = transitions;
        this.driver = driver;
        this.attempts = attempts;
        this.inBandReplies = inBandReplies;
        this.remembered = remembered;
        this.node = node;
    }

    /** Empty if the call changed meanwhile, and must be read again. */
    Optional<Resolution> resolve(Call call, ObjectNode params, Decision decision, Answer answer, String actor) {
        var it = new Case(call, requireNonNull(call.pending()), params, decision, actor);
        if (decision.status() == RequestStatus.CANCELLED) {
            return end(it, Transition::cancel);
        }
        if (declineEndsCall(it)) {
            String reason = it.request().asker() == InputRequest.Asker.APPROVAL ? answer.reason() : null;
            return end(it, t -> t.resolve(RequestStatus.DECLINED, Map.of()).stop(Ending.declined(reason)));
        }
        Call ifClaimed = new Transition(call, transitions.now(), actor).resolve(decision.status(), Map.of()).after();
        return switch (gate.pass(ifClaimed)) {
            case Verdict.Barred(Ending ending) -> end(it, t -> t.stop(ending));
            case Verdict.Go go when it.request().needsRerun() -> rerun(it, go, answer.confirmsRerun());
            case Verdict.Go go when it.request().asker() == InputRequest.Asker.SERVER -> reply(it, go);
            case Verdict.Go go when it.request().asker() == InputRequest.Asker.APPROVAL ->
                dispatch(it, go, new Step.Send(null), _ -> {});
            case Verdict.Go _,Verdict.NeedsApproval _ ->
                signedIn(call, actor).map(resumed -> new Resolution(resumed, null));
            case Verdict obstacle -> throw Setback.of(obstacle).problem();
        };
    }

    /** Resolves an authorization question. The call goes back to the gate, which now finds a credential. */
    Optional<Call> signedIn(Call call, String actor) {
        UUID here = driver.volunteer();
        Optional<Call> claimed = transitions.claim(call, actor,
                t -> t.signedIn().handTo(here));
        claimed.ifPresent(driver::pickUp);
        return claimed;
    }

    /** A decline goes to the server that asked, if one did, still waits and has a way to hear it. */
    private static boolean declineEndsCall(Case it) {
        boolean declined = it.decision().status() == RequestStatus.DECLINED;
        Continuation continuation = it.call().dispatch().continuation();
        if (it.request().asker() != InputRequest.Asker.SERVER || it.request().needsRerun() || continuation == null) {
            return declined;
        }
        return !continuation.takesDecline() && it.decision().declinesAny();
    }

    private void remember(Case it, Verdict.Go go) {
        Decision.Remember remember = it.decision().remember();
        // A tool that has changed since the question was asked is not the one that the person saw.
        if (remember != Decision.Remember.NO && go.definition() != null
                && Questions.describes(it.request().questions().getFirst(), go.definition())) {
            remembered.remember(go.standing(), go.definition(), remember == Decision.Remember.CONVERSATION, it.actor());
        }
    }

    private Optional<Resolution> rerun(Case it, Verdict.Go go, boolean confirmed) {
        Rerun policy = go.standing().rerun();
        if (policy == Rerun.NEVER) {
            return end(it, t -> t.stop(RERUN_FORBIDDEN));
        }
        if (policy == Rerun.CONFIRM && !confirmed) {
            throw new Problem(HttpStatus.CONFLICT, "rerun_confirmation_required", Notices.of(it.call(), it.request())
                    + " To confirm that, send the answer again with \"rerun\": true. The request stays pending.");
        }
        return dispatch(it, go, new Step.Send(it.call().dispatch().continuation()), Transition::rerun);
    }

    private Optional<Resolution> reply(Case it, Verdict.Go go) {
        Continuation continuation = requireNonNull(it.call().dispatch().continuation());
        var delivery = new Step.Deliver(continuation, it.decision().replies());
        if (continuation.tie() != Tie.FREE && isHeld(it.call())) {
            return postInBand(it, go, delivery);
        }
        if (continuation.tie() != Tie.STREAM) {
            return dispatch(it, go, delivery, _ -> {});
        }
        // Nobody would read the result, so the answer must not be posted.
        return transitions
                .claim(it.call(), Transition.SYSTEM, t -> Reactions.lost(t, Reactions.NODE_LOST, go.standing().rerun()))
                .filter(Call::hasEnded).map(ended -> new Resolution(ended, null));
    }

    /** A lease is too slow for this: a node that was killed a second ago still has one. */
    private boolean isHeld(Call call) {
        UUID holder = call.dispatch().node();
        return holder != null && (holder.equals(node.id()) ? attempts.isReading(call.id()) : node.isAliveNow(holder));
    }

    private Optional<Resolution> postInBand(Case it, Verdict.Go go, Step.Deliver delivery) {
        return transitions.claim(it.call(), it.actor(), t -> it.resolve(t).send(go.target().credentialId()))
                .map(claimed -> {
                    var claim = new Claim(it.request(), delivery.replies());
                    // A holder on this node must know of the answer before the server reacts to it.
                    attempts.of(claimed.id()).ifPresent(Attempt::catchUp);
                    inBandReplies.post(claimed, it.params(), go, delivery).ifPresent(setback -> {
                        claim.suffer(setback);
                        // The holder may have stored a checkpoint meanwhile, in which the ask counts as answered.
                        transitions.advance(claimed, Transition.SYSTEM,
                                t -> Reactions.undelivered(t.halt(delivery.continuation()), it.request(), setback,
                                        go.standing().rerun(), true));
                    });
                    claim.markDispatched();
                    return new Resolution(claimed, claim);
                });
    }

    private Optional<Resolution> dispatch(Case it, Verdict.Go go, Step step, Consumer<Transition> also) {
        UUID here = driver.volunteer();
        return transitions.claim(it.call(), it.actor(), t -> {
            also.accept(it.resolve(t));
            t.handTo(here).send(go.target().credentialId());
        }).map(claimed -> {
            var claim = new Claim(it.request(), it.decision().replies());
            try {
                // Before the tool runs, or the agent's next call could overtake it and ask again.
                remember(it, go);
            } finally {
                driver.deliver(claimed, it.params(), step, claim, go);
            }
            return new Resolution(claimed, claim);
        });
    }

    private Optional<Resolution> end(Case it, Consumer<Transition> ending) {
        return transitions.claim(it.call(), it.actor(), ending).map(ended -> new Resolution(ended, null));
    }
}
