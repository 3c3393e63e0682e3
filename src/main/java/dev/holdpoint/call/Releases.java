package dev.holdpoint.call;

import dev.holdpoint.connector.Connector;
import dev.holdpoint.connector.Continuation;
import org.springframework.stereotype.Component;

/** Tells a server that nobody will go on with a call. A release carries no values, so it needs no gate. */
@Component
class Releases {

    private final Connector connector;
    private final Gate gate;
    private final Attempts attempts;

    Releases(Connector connector, Gate gate, Attempts attempts) {
        this.connector = connector;
        this.gate = gate;
        this.attempts = attempts;
    }

    /** An attempt that is reading the server's stream on this node does its own release when it sees the end. */
    void later(Call call, Continuation continuation) {
        if (attempts.of(call.id()).filter(attempt -> attempt.releases(call)).isEmpty()) {
            Thread.startVirtualThread(() -> {
                try {
                    gate.standing(call).ifPresent(standing -> connector
                            .release(gate.renewable(call, standing, standing.targetAsStored()), continuation));
                } catch (RuntimeException e) {
                    Mishaps.log(call.id(), e);
                }
            });
        }
    }
}
