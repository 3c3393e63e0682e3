package dev.holdpoint.call;

import dev.holdpoint.event.Registration;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Waits for a call to change, on whichever node that happens. */
@Component
class Vigils {

    private final Followers followers;
    private final Transitions transitions;

    Vigils(Followers followers, Transitions transitions) {
        this.followers = followers;
        this.transitions = transitions;
    }

    /** Begin before reading or changing the call, so that no change is missed. */
    Vigil begin(UUID callId, Observer observer) {
        return new Vigil(callId, observer);
    }

    final class Vigil implements AutoCloseable {

        private final Semaphore changes = new Semaphore(0);
        private final Followers.Follower follower;
        private final Registration observing;

        private Vigil(UUID callId, Observer observer) {
            follower = followers.follow(callId, changes::release);
            observing = followers.observe(callId, observer);
        }

        /** The call once it is as wanted or has ended, or as it stands when the time is up. */
        Call until(Call known, Predicate<Call> wanted, Deadline deadline) {
            Call call = known;
            for (boolean timeIsUp = deadline.hasPassed();;) {
                changes.drainPermits();
                call = transitions.current(follower.current(call).orElseThrow(Calls::noSuchCall));
                if (call.hasEnded() || wanted.test(call) || timeIsUp) {
                    return call;
                }
                timeIsUp = followers.areDismissed() || !deadline.await(changes);
                if (timeIsUp) {
                    // Progress and erasure have no event.
                    follower.doubt();
                }
            }
        }

        @Override
        public void close() {
            follower.close();
            observing.close();
        }
    }
}
