package dev.holdpoint.call;

import org.springframework.stereotype.Component;

/** Cancels a call. One that is under way gets a moment to finish, so that a result that exists is not thrown away. */
@Component
class Cancellations {

    private static final Ending TOO_LATE = Ending.of(CallStatus.CANCELLED, "cancelled",
            "The call was cancelled after it had been sent, and no result came back.");

    private final Transitions transitions;
    private final Vigils vigils;
    private final CallSettings settings;

    Cancellations(Transitions transitions, Vigils vigils, CallSettings settings) {
        this.transitions = transitions;
        this.vigils = vigils;
        this.settings = settings;
    }

    Call cancel(Call call, String actor) {
        try (var vigil = vigils.begin(call.id(), Observer.NONE)) {
            Call marked = transitions.advance(call, actor, Transition::cancel).orElseThrow(Calls::noSuchCall);
            Call waited = vigil.until(marked, _ -> false, Deadline.after(settings.cancelGrace()));
            return transitions.advance(waited, actor, t -> t.stop(TOO_LATE)).orElseThrow(Calls::noSuchCall);
        }
    }
}
