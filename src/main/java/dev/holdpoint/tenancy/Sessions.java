package dev.holdpoint.tenancy;

import dev.holdpoint.api.Problem;
import dev.holdpoint.tenancy.Identity.Kind;
import dev.holdpoint.tenancy.Tokens.IssuedToken;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Console sessions. They are rows, so every node knows them. */
@Component
public class Sessions {

    record SessionTenant(UUID id, String name) {}

    record Session(SessionTenant tenant, String name, String actor, Set<Scope> scopes, @Nullable String instance,
            @Nullable String subject, Secret csrfToken, Instant expiresAt) {}

    private final Tokens tokens;
    private final Identities identities;
    private final SessionCookie cookie;
    private final Tenants tenants;
    private final Keys keys;
    private final Duration lifetime;
    private final TransactionTemplate transaction;
    private final ApplicationEventPublisher events;

    Sessions(Tokens tokens, Identities identities, SessionCookie cookie, Tenants tenants, Keys keys,
            TenancySettings settings, TransactionTemplate transaction, ApplicationEventPublisher events) {
        this.tokens = tokens;
        this.identities = identities;
        this.cookie = cookie;
        this.tenants = tenants;
        this.keys = keys;
        this.lifetime = settings.sessionLifetime();
        this.transaction = transaction;
        this.events = events;
    }

    /**
     * Signs the browser in as a caller whom somebody else has proved.
     *
     * @param confirmation throws if the proof no longer holds. {@link Keys#standIn} has either committed before it runs,
     *        or will end this session.
     */
    public void signIn(Caller caller, Runnable confirmation, HttpServletRequest request, HttpServletResponse response) {
        open(caller, confirmation, request, response);
    }

    Session open(Caller caller, HttpServletRequest request, HttpServletResponse response) {
        return open(caller, () -> {}, request, response);
    }

    private Session open(Caller caller, Runnable confirmation, HttpServletRequest request,
            HttpServletResponse response) {
        if (tenants.read(caller.tenantId()).suspended()) {
            throw Admission.suspended();
        }
        IssuedToken session = transaction.execute(_ -> {
            // First, since its foreign key locks the caller's key.
            IssuedToken issued = tokens.issue(Kind.SESSION, caller, lifetime);
            confirmation.run();
            cookie.read(request).ifPresent(tokens::revoke);
            events.publishEvent(new TenancyChanged(caller.tenantId(), caller.instance(), "console.signed_in",
                    caller.actor(), Map.of()));
            return issued;
        });
        cookie.write(response, session.token(), lifetime);
        return describe(caller, session.token(), session.expiresAt());
    }

    Session current(HttpServletRequest request) {
        return cookie.read(request)
                .flatMap(secret -> identities.find(secret, null).filter(found -> found.kind() == Kind.SESSION)
                        .map(found -> describe(found.caller(), secret, Objects.requireNonNull(found.expiresAt()))))
                .orElseThrow(() -> new Problem(HttpStatus.UNAUTHORIZED, "unauthenticated",
                        "This browser is not signed in, or its session has ended. Sign in to the console."));
    }

    void close(HttpServletRequest request, HttpServletResponse response) {
        cookie.read(request).ifPresent(session -> {
            if (SessionCookie.mayBeForged(request, session)) {
                throw SessionCookie.forged();
            }
            tokens.revoke(session);
            cookie.clear(response);
        });
    }

    private Session describe(Caller caller, Secret session, Instant expiresAt) {
        String name = caller.actor().startsWith(Caller.PERSON)
                ? caller.actor().substring(Caller.PERSON.length())
                : keys.read(caller, caller.keyId()).name();
        return new Session(new SessionTenant(caller.tenantId(), tenants.read(caller.tenantId()).name()), name,
                caller.actor(), caller.scopes(), caller.instance(), caller.subject(), SessionCookie.csrfToken(session),
                expiresAt);
    }
}
