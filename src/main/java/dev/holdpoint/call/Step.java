package dev.holdpoint.call;

import dev.holdpoint.connector.Continuation;
import dev.holdpoint.connector.Reply;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an attempt sends next, once the gate lets it. */
sealed interface Step {

    /** The call from its start, after releasing what is left of a superseded run. */
    record Send(@Nullable Continuation superseded) implements Step {}

    record Deliver(Continuation continuation, Map<String, Reply> replies) implements Step {}

    record Resume(Continuation continuation, Duration pause) implements Step {}

    /** Where a call left off, when no answer is to be delivered. */
    static Step from(Call call) {
        Continuation continuation = call.dispatch().continuation();
        return continuation == null ? new Send(null) : new Resume(continuation, Duration.ZERO);
    }
}
