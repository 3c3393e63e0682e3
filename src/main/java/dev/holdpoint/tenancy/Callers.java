package dev.holdpoint.tenancy;

import dev.holdpoint.api.Problem;
import dev.holdpoint.tenancy.Identity.Kind;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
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
            return find(request, instance)
                    .filter(found -> !found.suspended() && Objects.equals(found.instance(), instance))
                    .isPresent();
        } catch (Problem _) {
            return false;
        }
    }

    Optional<Identity> find(HttpServletRequest request, @Nullable String instance) {
        Optional<Secret> bearer = Secret.bearerOf(request);
        if (bearer.isPresent()) {
            return outside.verify(bearer.get()).map(verified -> identities.find(verified, instance))
                    .orElseGet(() -> identities.find(bearer.get(), instance)
                            .filter(found -> found.kind() == Kind.KEY || found.kind() == Kind.BROWSER));
        }
        return cookie.read(request).filter(session -> !SessionCookie.mayBeForged(request, session))
                .flatMap(session -> identities.find(session, instance)).filter(found -> found.kind() == Kind.SESSION);
    }
}
