package dev.holdpoint.call;

import dev.holdpoint.connector.Continuation;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Moves a call on: decides on its latest version, commits, and tells everyone whom it concerns. */
@Component
class Transitions {

    private final Ledger ledger;
    private final CallReader reader;
    private final Followers followers;
    private final Releases releases;
    private final CallMeters meters;
    private final Clock clock;

    Transitions(Ledger ledger, CallReader reader, Followers followers, Releases releases,
            CallMeters meters, Clock clock) {
        this.ledger = ledger;
        this.reader = reader;
        this.followers = followers;
        this.releases = releases;
        this.meters = meters;
        this.clock = clock;
    }

    /** To the microsecond, as PostgreSQL keeps it, so that a time reads the same before and after it is stored. */
    Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MICROS);
    }

    /**
     * Commits what the decision makes of the call, deciding anew whenever another commit came first. An ended call is
     * left alone, and an overdue one expires instead.
     *
     * @return the call afterwards; empty if it was erased, or is new and its idempotency key is taken
     */
    Optional<Call> advance(Call known, String actor, Consumer<Transition> decision) {
        Optional<Call> latest = Optional.of(known);
        while (latest.isPresent() && !latest.get().hasEnded()) {
            Call call = latest.get();
            Instant now = now();
            var transition = new Transition(call, now, call.isOverdue(now) ? Transition.SYSTEM : actor);
            (call.isOverdue(now) ? (Consumer<Transition>) Transition::expire : decision).accept(transition);
            if (!transition.changesAnything()) {
                return latest;
            }
            if (commit(transition)) {
                return Optional.of(transition.after());
            }
            latest = reader.again(call);
        }
        return latest;
    }

    /**
     * The call as the clock has it. An expiry is committed before anybody is told of it, since an answer that came just
     * in time may be about to commit, and then the tool acts.
     */
    Call current(Call known) {
        return known.isOverdue(now())
                ? advance(known, Transition.SYSTEM, _ -> {}).orElseThrow(Calls::noSuchCall)
                : known;
    }

    /** Commits the decision only if the call is still exactly as it was read, and its deadline has not passed. */
    Optional<Call> claim(Call call, String actor, Consumer<Transition> decision) {
        var transition = new Transition(call, now(), actor);
        if (call.isOverdue(transition.now())) {
            return Optional.empty();
        }
        decision.accept(transition);
        return commit(transition) ? Optional.of(transition.after()) : Optional.empty();
    }

    private boolean commit(Transition transition) {
        if (!ledger.commit(transition)) {
            return false;
        }
        Continuation toRelease = transition.toRelease();
        if (toRelease != null) {
            releases.later(transition.after(), toRelease);
        }
        meters.count(transition);
        followers.announce(transition);
        return true;
    }
}
