package dev.holdpoint.call;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.api.Problem;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Scope;
import java.time.Duration;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Takes answers, for every door: validate, pass the gate, claim, deliver. Failures are {@link Problem}s. */
@Component
public class Answers {

    /** A server that refuses an answer does so at once, and even a caller who will not wait should hear of it. */
    private static final Duration REFUSAL_WINDOW = Duration.ofMillis(500);
    private static final Duration DISPATCH_LIMIT = Duration.ofSeconds(60);

    public record Answered(RequestView request, CallView call) {}

    private final InputRequests requests;
    private final Resolutions resolutions;
    private final Vigils vigils;
    private final Transitions transitions;

    Answers(InputRequests requests, Resolutions resolutions, Vigils vigils, Transitions transitions) {
        this.requests = requests;
        this.resolutions = resolutions;
        this.vigils = vigils;
        this.transitions = transitions;
    }

    /** Returns once the call ends, pauses again or outlasts the wait. */
    public Answered answer(Access access, UUID requestId, Answer answer, Duration wait, Observer observer) {
        return answer(access, requestId, answer, false, Deadline.after(wait), observer);
    }

    /** For an answer that a model wrote. The audit says so, and it can answer nothing but a server's live question. */
    public Answered answerAsModel(Access access, UUID requestId, Answer answer, Duration wait, Observer observer) {
        access.requireAny(Scope.ANSWER);
        return answer(access, requestId, new Answer(answer.action(), answer.values(), answer.answers(), null, null),
                true, Deadline.after(wait), observer);
    }

    private Answered answer(Access access, UUID requestId, Answer answer, boolean byModel, Deadline deadline,
            Observer observer) {
        if (answer.confirmsRerun()) {
            // An agent may answer sampling and roots, but whether a tool runs twice is for a person to say.
            access.requireAny(Scope.ANSWER);
        }
        String actor = (byModel ? "model:" : "") + access.caller().actor();
        while (true) {
            CallReader.Held held = requests.find(access, requestId, true);
            Call call = transitions.current(held.call());
            InputRequest request = pending(call, byModel);
            Decision decision = Decision.of(answer, request, call.origin());
            try (var vigil = vigils.begin(call.id(), observer)) {
                var resolution = resolutions.resolve(call, requireNonNull(held.params()), decision, answer, actor);
                if (resolution.isEmpty()) {
                    continue;
                }
                Call resolved = resolution.get().call();
                Claim claim = resolution.get().claim();
                Call latest = claim == null
                        ? vigil.until(resolved, next -> !next.isWorking(), deadline)
                        : follow(vigil, resolved, claim, deadline);
                Setback setback = claim == null || latest.hasEnded() ? null : claim.setback();
                if (setback == null) {
                    InputRequest shown = requireNonNull((latest.isAt(requestId) ? latest : resolved).request());
                    return new Answered(RequestView.of(latest, shown), CallView.of(latest, access));
                }
                // That the server has stopped waiting may come out only now. The next turn then offers the re-run.
                if (!setback.note().callsForRerun() || request.needsRerun()) {
                    throw setback.problem();
                }
            }
        }
    }

    private static Call follow(Vigils.Vigil vigil, Call claimed, Claim claim, Deadline deadline) {
        claim.awaitDispatch(Deadline.after(DISPATCH_LIMIT));
        return vigil.until(claimed, next -> !next.isWorking(), deadline.atLeast(REFUSAL_WINDOW));
    }

    private static InputRequest pending(Call call, boolean byModel) {
        InputRequest request = requireNonNull(call.request());
        if (request.status() == RequestStatus.EXPIRED) {
            throw new Problem(HttpStatus.GONE, "expired",
                    "The request's deadline has passed, and nothing was sent. Start the call again to ask again.");
        }
        if (request.status() != RequestStatus.PENDING) {
            throw new Problem(HttpStatus.CONFLICT, "already_resolved",
                    "The request is already " + request.status().word() + ", and nothing was sent.")
                    .with("requestStatus", request.status());
        }
        if (byModel && (request.asker() != InputRequest.Asker.SERVER || request.needsRerun())) {
            throw new Problem(HttpStatus.FORBIDDEN, "person_required",
                    "Only a person can give an approval, confirm a re-run or sign in. Wait for the call instead.");
        }
        return request;
    }
}
