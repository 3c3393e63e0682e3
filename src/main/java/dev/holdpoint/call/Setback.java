package dev.holdpoint.call;

import dev.holdpoint.api.Problem;
import dev.holdpoint.connector.Fault;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** Why an answer never reached the tool. */
record Setback(Note note, Fault fault, @Nullable String signInUrl) {

    static Setback notSent(Fault fault) {
        return new Setback(Note.NOT_DELIVERED, fault, null);
    }

    static Setback refused(Fault fault) {
        return new Setback(Note.SERVER_GAVE_UP, fault, null);
    }

    static Setback signIn(String url) {
        return new Setback(Note.SIGN_IN, new Fault("unauthorized", "The server wants a new sign-in.", null), url);
    }

    /** For a verdict that stands in the way of an answer. */
    static Setback of(Verdict verdict) {
        return switch (verdict) {
            case Verdict.NeedsSignIn(String url, var _) -> signIn(url);
            case Verdict.Unavailable(Fault fault) -> notSent(fault);
            default -> notSent(new Fault("consent_denied", "Consent or the credential changed meanwhile.", null));
        };
    }

    Problem problem() {
        return signInUrl == null
                ? new Problem(HttpStatus.SERVICE_UNAVAILABLE, "not_delivered",
                        "The answer was not delivered, and the request stays pending. " + fault.message())
                : new Problem(HttpStatus.CONFLICT, "authorization_required",
                        "Sign in again at `url`, then send the answer again. The request stays pending.")
                        .with("url", signInUrl);
    }
}
