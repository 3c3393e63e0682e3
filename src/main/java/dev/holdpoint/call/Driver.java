package dev.holdpoint.call;

import dev.holdpoint.api.Problem;
import dev.holdpoint.cluster.Node;
import dev.holdpoint.endpoint.Standing;
import dev.holdpoint.memory.Weights;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Sets attempts going on this node. */
@Component
class Driver {

    /** How long the gate may consult a server before a caller with a shorter wait gets a call that is not sent yet. */
    private static final Duration GATE_GRACE = Duration.ofSeconds(1);

    private final Engine engine;
    private final TenantLoad load;
    private final Node node;
    private volatile boolean stopping;

    Driver(Engine engine, TenantLoad load, Node node) {
        this.engine = engine;
        this.load = load;
        this.node = node;
    }

    /** This node's id, for a transition that hands it a call. */
    UUID volunteer() {
        if (stopping) {
            throw new Problem(HttpStatus.SERVICE_UNAVAILABLE, "node_stopping",
                    "This node is stopping, and nothing was done. Send the request again.");
        }
        return node.id();
    }

    /** Returns once the call is stored. Empty if its idempotency key is taken, and then nothing is sent. */
    Optional<Call> start(Call call, ObjectNode params, Standing standing, String actor, Deadline deadline) {
        TenantLoad.Slot slot = load.admit(call.origin().tenantId(),
                Weights.ofExchange(standing.url()) + Weights.of(params));
        var attempt = new Attempt(engine, call, params, actor, slot, new Step.Send(null), null);
        attempt.start(() -> engine.gate().pass(call, standing));
        return attempt.stored(deadline.atLeast(GATE_GRACE));
    }

    /** Delivers an answer that passed the gate just before its claim. */
    void deliver(Call claimed, ObjectNode params, Step step, Claim claim, Verdict.Go go) {
        attempt(claimed, params, step, claim, Weights.ofExchange(go.target().url())).start(() -> go);
    }

    /** Goes on with a call that was handed to this node, from the gate. Its server is not known before that. */
    void pickUp(Call call) {
        engine.reader().held(call.origin().tenantId(), call.id()).map(CallReader.Held::params).ifPresent(
                params -> attempt(call, params, Step.from(call), null, Weights.EXCHANGE_OVER_TLS)
                        .start(() -> engine.gate().pass(call)));
    }

    void refuseNewWork() {
        stopping = true;
    }

    boolean takesWork() {
        return !stopping && !node.isDraining();
    }

    private Attempt attempt(Call call, ObjectNode params, Step step, @Nullable Claim claim, long exchange) {
        TenantLoad.Slot slot = load.enter(call.origin().tenantId(), exchange + Weights.of(params));
        return new Attempt(engine, call, params, Transition.SYSTEM, slot, step, claim);
    }
}
