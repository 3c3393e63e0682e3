package dev.holdpoint.call;

import org.springframework.stereotype.Component;

/** Stores what the clock has already decided, and sends reminders. Deadlines hold without it. */
@Component
class Sweeper {

    private static final int BATCH = 512;

    private final OpenCalls openCalls;
    private final Transitions transitions;
    private final CallSettings settings;

    Sweeper(OpenCalls openCalls, Transitions transitions, CallSettings settings) {
        this.openCalls = openCalls;
        this.transitions = transitions;
        this.settings = settings;
    }

    void sweep() {
        boolean more = settings.sweep();
        while (more) {
            more = openCalls.tend(openCalls.due(transitions.now(), BATCH),
                    call -> transitions.advance(call, Transition.SYSTEM, Transition::remindIfDue)) == BATCH;
        }
    }
}
