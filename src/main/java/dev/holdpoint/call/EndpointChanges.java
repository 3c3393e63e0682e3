package dev.holdpoint.call;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.connector.Connector;
import dev.holdpoint.connector.Continuation;
import dev.holdpoint.endpoint.EndpointRetired;
import dev.holdpoint.endpoint.SignedIn;
import dev.holdpoint.endpoint.Standing;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** What a change to an endpoint means for its open calls. */
@Component
class EndpointChanges {

    private final OpenCalls openCalls;
    private final CallReader reader;
    private final Transitions transitions;
    private final Resolutions resolutions;
    private final Gate gate;
    private final Connector connector;

    EndpointChanges(OpenCalls openCalls, CallReader reader, Transitions transitions, Resolutions resolutions,
            Gate gate, Connector connector) {
        this.openCalls = openCalls;
        this.reader = reader;
        this.transitions = transitions;
        this.resolutions = resolutions;
        this.gate = gate;
        this.connector = connector;
    }

    /**
     * The old address and credentials are read now, for the release, and the calls end once the change has committed.
     * Should the node die in between, the gate still lets none of them go on.
     */
    @EventListener
    void retired(EndpointRetired endpoint) {
        List<OpenCalls.Ref> open = openCalls.matching(new Where().and("c.tenant_id = ?", endpoint.tenantId())
                .and("c.instance = ?", endpoint.instance()).and("c.endpoint_id = ?", endpoint.endpointId()));
        Map<UUID, Standing> standings = new ConcurrentHashMap<>();
        openCalls.tend(open, call -> gate.standing(call).ifPresent(standing -> standings.put(call.id(), standing)));
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                openCalls.tend(open, call -> end(call, standings.get(call.id()), endpoint.actor()));
            }
        });
    }

    /** A shared credential does nothing for a subject who must sign in for their own. */
    @EventListener
    void signedIn(SignedIn signIn) {
        openCalls.tend(openCalls.pausedWith(new Where().and("r.tenant_id = ?", signIn.tenantId())
                .and("r.instance = ?", signIn.instance()).and("r.subject = ?", signIn.subject())
                .and("c.endpoint = ?", signIn.endpoint()).and("r.asker = 'authorization'")), call -> {
                    if (awaitsSignIn(call)
                            && (signIn.subject() != null || !(gate.pass(call) instanceof Verdict.NeedsSignIn))) {
                        resume(call, signIn.actor());
                    }
                });
    }

    /** A sign-in that ended after the credential was read, and before the pause was committed, found no call waiting. */
    @EventListener
    void awaited(SignInAwaited pause) {
        if (awaitsSignIn(pause.call()) && gate.hasReplaced(pause.call(), pause.refused())) {
            resume(pause.call(), Transition.SYSTEM);
        }
    }

    /** Only a request's one reminder can beat the claim and leave the request pending. */
    private void resume(Call call, String actor) {
        if (resolutions.signedIn(call, actor).isEmpty()) {
            reader.again(call).filter(now -> awaitsSignIn(now) && now.isAt(requireNonNull(call.pending()).id()))
                    .ifPresent(reminded -> resolutions.signedIn(reminded, actor));
        }
    }

    private static boolean awaitsSignIn(Call call) {
        InputRequest pending = call.pending();
        return pending != null && pending.asker() == InputRequest.Asker.AUTHORIZATION;
    }

    private void end(Call call, @Nullable Standing old, String actor) {
        transitions.advance(call, actor, t -> t.stop(Ending.ENDPOINT_CHANGED));
        Continuation continuation = call.dispatch().continuation();
        if (old != null && continuation != null) {
            Thread.startVirtualThread(() -> connector.release(old.targetAsStored(), continuation));
        }
    }
}
