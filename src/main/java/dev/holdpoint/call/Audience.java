package dev.holdpoint.call;

import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Scope;
import java.util.List;

/** Who may see and answer a request: a person's questions need {@code answer}, an application's {@code call}. */
enum Audience {
    PERSON(Scope.ANSWER), APPLICATION(Scope.CALL), BOTH(Scope.ANSWER, Scope.CALL);

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Scope> scopes;

    Audience(Scope... scopes) {
        this.scopes = List.of(scopes);
    }

    static Audience of(List<Question> questions) {
        long forApplication = questions.stream()
                .filter(question -> question instanceof Question.Sampling || question instanceof Question.Roots)
                .count();
        return forApplication == 0 ? PERSON : forApplication == questions.size() ? APPLICATION : BOTH;
    }

    boolean includes(Access access) {
        return scopes.stream().allMatch(access::has);
    }

    void require(Access access) {
        scopes.forEach(access::requireAny);
    }
}
