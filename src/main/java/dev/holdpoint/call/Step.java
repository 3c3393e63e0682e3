package dev.holdpoint.call;

import dev.holdpoint.connector.Connector;
import dev.holdpoint.connector.Continuation;
import dev.holdpoint.connector.Exchange;
import dev.holdpoint.connector.Invocation;
import dev.holdpoint.connector.Reply;
import dev.holdpoint.connector.Target;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an attempt sends next, once the gate lets it. */
sealed interface Step {

    Exchange open(Connector connector, Target target, Invocation invocation);

    /** How long to wait before the gate. */
    default Duration pause() {
        return Duration.ZERO;
    }

    /** The call from its start, after releasing what is left of a superseded run. */
    record Send(@Nullable Continuation superseded) implements Step {

        @Override
        public Exchange open(Connector connector, Target target, Invocation invocation) {
            if (superseded != null) {
                connector.release(target, superseded);
            }
            return connector.call(target, invocation);
        }
    }

    /** An answer whose result comes to whoever sends it. */
    record Deliver(Continuation continuation, Map<String, Reply> replies) implements Step {

        @Override
        public Exchange open(Connector connector, Target target, Invocation invocation) {
            return connector.answer(target, invocation, continuation, replies, false);
        }
    }

    record Resume(Continuation continuation, Duration pause) implements Step {

        @Override
        public Exchange open(Connector connector, Target target, Invocation invocation) {
            return connector.resume(target, invocation, continuation);
        }
    }

    /** Where a call left off, when no answer is to be delivered. */
    static Step from(Call call) {
        Continuation continuation = call.dispatch().continuation();
        return continuation == null ? new Send(null) : new Resume(continuation, Duration.ZERO);
    }
}
