package dev.holdpoint.call;

import dev.holdpoint.event.Changes;
import dev.holdpoint.event.Watch;
import java.time.Clock;
import java.util.UUID;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Waits for a call to change, on whichever node that happens. */
@Component
class Vigils {

    private final Changes changes;
    private final Followers followers;
    private final CallReader reader;
    private final Clock clock;

    Vigils(Changes changes, Followers followers, CallReader reader, Clock clock) {
        this.changes = changes;
        this.followers = followers;
        this.reader = reader;
        this.clock = clock;
    }

    /** Begin before reading or changing the call, so that no change is missed. */
    Vigil begin(UUID callId, Observer observer) {
        return new Vigil(changes.ofCall(callId), followers.follow(callId, observer));
    }

    final class Vigil implements AutoCloseable {

        private final Watch watch;
        private final Followers.Follower follower;

        private Vigil(Watch watch, Followers.Follower follower) {
            this.watch = watch;
            this.follower = follower;
        }

        /** The call once it is as wanted or has ended, or as it stands when the time is up. */
        Call until(Call known, Predicate<Call> wanted, Deadline deadline) {
            Predicate<Call> enough = call -> call.hasEnded() || wanted.test(call);
            Call call = known.asOf(clock.instant());
            for (boolean waiting = !deadline.hasPassed(); waiting && !enough.test(call);) {
                waiting = watch.await(deadline.left()) && !deadline.hasPassed();
                int seen = call.version();
                call = follower.take().filter(local -> local.version() > seen && enough.test(local))
                        .or(() -> reader.again(known))
                        .orElseThrow(Calls::noSuchCall)
                        .asOf(clock.instant());
            }
            return call;
        }

        @Override
        public void close() {
            watch.close();
            follower.close();
        }
    }
}
