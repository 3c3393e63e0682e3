package dev.holdpoint.facade;

import dev.holdpoint.call.Question;
import dev.holdpoint.call.RequestView;
import dev.holdpoint.tenancy.Scope;
import java.util.EnumSet;
import java.util.Set;

/** How an input request reaches a client. Pure. */
enum Way {

    /** As a tool result that a model answers with {@code continue_call}. */
    CONTINUATION,
    /** As an {@code input_required} result. */
    ROUND,
    /** As requests on the call's own stream. */
    IN_BAND,
    /** It does not: the client is told where a person can answer. */
    NONE;

    static Way of(Turn turn, RequestView request) {
        if (turn.visit().continuations() && turn.callsTool() && turn.access().has(Scope.ANSWER)
                && isServersOwn(request)) {
            return CONTINUATION;
        }
        Client client = turn.client();
        Set<Ability> needs = needs(request);
        boolean permitted = turn.access().has(Scope.ANSWER) || needs.stream().noneMatch(Ability::needsPerson);
        if (!permitted || !client.abilities().containsAll(needs)) {
            return NONE;
        }
        return !client.isLegacy() ? ROUND : turn.outlet().mayStream() ? IN_BAND : NONE;
    }

    /** Neither an approval, a sign-in nor the confirmation of a re-run. */
    static boolean isServersOwn(RequestView request) {
        return !request.needsRerun() && request.questions().stream()
                .noneMatch(question -> question instanceof Question.Approval
                        || question instanceof Question.Authorization);
    }

    static Set<Ability> needs(RequestView request) {
        // Only a form can ask whether to run the tool again, or whether the person has finished at a link.
        Set<Ability> needs = request.needsRerun() || request.retriesOnce()
                ? EnumSet.of(Ability.FORM)
                : EnumSet.noneOf(Ability.class);
        request.questions().forEach(question -> needs.add(switch (question) {
            case Question.Form _,Question.Approval _ -> Ability.FORM;
            case Question.Url _,Question.Authorization _ -> Ability.URL;
            case Question.Sampling _ -> Ability.SAMPLING;
            case Question.Roots _ -> Ability.ROOTS;
        }));
        return needs;
    }
}
