package dev.holdpoint.call;

import dev.holdpoint.api.Problem;
import dev.holdpoint.event.Registration;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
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
                call = current(call);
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

        /**
         * For the caller who has just started the call. If it cannot be read, they get it as it was last seen: an error
         * would have them start it again.
         */
        Call whileWorking(Call started, Deadline deadline) {
            try {
                return until(started, call -> !call.isWorking(), deadline);
            } catch (DataAccessException _) {
                return follower.known(started);
            } catch (Problem refusal) {
                if (refusal.status() == HttpStatus.NOT_FOUND) {
                    throw refusal;
                }
                return follower.known(started);
            }
        }

        /** The call after its next change, or at the limit. A call that stays quiet costs no read. */
        Call next(Call known, Duration limit) {
            Deadline.after(limit).await(changes);
            return current(known);
        }

        Call reread(Call known) {
            follower.doubt();
            return current(known);
        }

        Call current(Call known) {
            changes.drainPermits();
            return transitions.current(follower.current(known).orElseThrow(Calls::noSuchCall));
        }

        @Override
        public void close() {
            follower.close();
            observing.close();
        }
    }
}
