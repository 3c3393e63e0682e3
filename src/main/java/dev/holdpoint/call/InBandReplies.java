package dev.holdpoint.call;

import dev.holdpoint.connector.Connector;
import dev.holdpoint.connector.Fault;
import dev.holdpoint.connector.Outcome;
import java.util.ArrayList;
import java.util.Optional;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Posts an answer to a server whose result will come on a stream that an attempt holds, here or on another node. */
@Component
class InBandReplies {

    private final Connector connector;
    private final Gate gate;

    InBandReplies(Connector connector, Gate gate) {
        this.connector = connector;
        this.gate = gate;
    }

    /** Empty unless the answer provably never arrived. If that is in doubt, the held stream will tell. */
    Optional<Setback> post(Call call, ObjectNode params, Verdict.Go go, Step.Deliver step) {
        return post(call, params, go, step, true);
    }

    private Optional<Setback> post(Call call, ObjectNode params, Verdict.Go go, Step.Deliver step, boolean mayRetry) {
        var outcomes = new ArrayList<Outcome>(1);
        connector.answer(go.target(), call.origin().invocation(params, go.definition()), step.continuation(),
                step.replies(), true).run(outcomes::add);
        return outcomes.stream().findFirst().flatMap(outcome -> switch (outcome) {
            case Outcome.NotSent(Fault fault) -> Optional.of(Setback.notSent(fault));
            case Outcome.Refused(Fault fault) -> Optional.of(Setback.refused(fault));
            case Outcome.Unauthorized why when mayRetry -> {
                Verdict verdict = gate.rejected(go.standing(), go.target(), why).orElseGet(() -> gate.pass(call));
                yield verdict instanceof Verdict.Go renewed
                        ? post(call, params, renewed, step, false)
                        : Optional.of(Setback.of(verdict));
            }
            case Outcome.Unauthorized _ -> Optional.of(Setback.notSent(Gate.STILL_UNAUTHORIZED));
            default -> Optional.empty();
        });
    }
}
