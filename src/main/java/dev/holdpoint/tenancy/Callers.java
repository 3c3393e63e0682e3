package dev.holdpoint.tenancy;

import dev.holdpoint.api.Problem;
import dev.holdpoint.tenancy.Identity.Kind;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Tells who sent a request, from its bearer secret or else its cookie. */
@Component
public class Callers {

    private final Identities identities;
    private final SessionCookie cookie;
    private final OutsideTokens outside;

    Callers(Identities identities, SessionCookie cookie, OutsideTokens outside) {
        this.identities = identities;
        this.cookie = cookie;
        this.outside = outside;
    }

    /** For a response that streams on: false once its key is revoked, its time is up, or its tenant or instance gone. */
    public boolean stillAdmitted(HttpServletRequest request) {
        String instance = Route.of(request).instance();
        try {
            requireAdmitted(find(request, instance), instance);
            return true;
        } catch (Problem _) {
            return false;
        }
    }

    /**
     * For a read that waits, to run once it has read what it will send. It throws if the request would no longer be
     * admitted as that caller. It holds nothing of the request, so any thread may run it.
     */
    public Runnable readmission(HttpServletRequest request, Caller admitted) {
        String instance = Route.of(request).instance();
        Supplier<Optional<Identity>> lookUp = lookUp(request, instance);
        return () -> requireAdmitted(lookUp.get().filter(found -> found.caller().equals(admitted)), instance);
    }

    private static void requireAdmitted(Optional<Identity> found, @Nullable String instance) {
        Identity identity = found.orElseThrow(() -> new Problem(HttpStatus.UNAUTHORIZED, "unauthenticated",
                "The key, token or session was revoked or expired during the wait. Get a new one."));
        if (identity.suspended()) {
            throw Admission.suspended();
        }
        if (!Objects.equals(identity.instance(), instance)) {
            throw Access.noSuchInstance();
        }
    }

    Optional<Identity> find(HttpServletRequest request, @Nullable String instance) {
        return lookUp(request, instance).get();
    }

    private Supplier<Optional<Identity>> lookUp(HttpServletRequest request, @Nullable String instance) {
        Optional<Secret> bearer = Secret.bearerOf(request);
        if (bearer.isPresent()) {
            return () -> outside.verify(bearer.get()).map(verified -> identities.find(verified, instance))
                    .orElseGet(() -> identities.find(bearer.get(), instance)
                            .filter(found -> found.kind() == Kind.KEY || found.kind() == Kind.BROWSER));
        }
        Optional<Secret> session = cookie.read(request).filter(secret -> !SessionCookie.mayBeForged(request, secret));
        return () -> session.flatMap(secret -> identities.find(secret, instance))
                .filter(found -> found.kind() == Kind.SESSION);
    }
}
