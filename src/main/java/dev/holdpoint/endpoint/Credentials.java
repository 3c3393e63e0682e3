package dev.holdpoint.endpoint;

import dev.holdpoint.api.Problem;
import dev.holdpoint.connector.Outcome;
import dev.holdpoint.connector.Target;
import dev.holdpoint.tenancy.Access;
import java.time.Clock;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Gets a credential for an endpoint: from the tenant, or by OAuth when a server turns a request down. */
@Component
public class Credentials {

    /** Faults that the tenant can put right, as opposed to those of the server. */
    private static final Set<String> NEEDS_CONFIGURING = Set.of("credential_missing", "oauth_client_required");

    private final Standings standings;
    private final Seals seals;
    private final Authorizations authorizations;
    private final Keyring keyring;
    private final Endpoints endpoints;
    private final OAuthClients clients;
    private final ApplicationEventPublisher publisher;
    private final Clock clock;

    Credentials(Standings standings, Seals seals, Authorizations authorizations, Keyring keyring, Endpoints endpoints,
            OAuthClients clients, ApplicationEventPublisher publisher, Clock clock) {
        this.standings = standings;
        this.seals = seals;
        this.authorizations = authorizations;
        this.keyring = keyring;
        this.endpoints = endpoints;
        this.clients = clients;
        this.publisher = publisher;
        this.clock = clock;
    }

    /**
     * The server answered 401 or {@code insufficient_scope}. Ready means that there is another token to try; the caller
     * bounds its retries. This may speak to an authorization server, so it does not belong in a transaction.
     */
    public Connection rejected(Standing standing, Target used, Outcome.Unauthorized why) {
        Connection remedy = unlessReplaced(standing, used, now -> remedy(now, why));
        // Discovery takes a while, and a sign-in that ended meanwhile has resumed only the calls that were waiting.
        return remedy instanceof Connection.SignIn ? unlessReplaced(standing, used, _ -> remedy) : remedy;
    }

    /** Keeps a call that is under way supplied from the row that it began with, and never from another. */
    public Target.Renewal renewal(Standing standing, Target first) {
        Inquiry pinned = standing.inquiry().pinning(first.credentialId());
        // A call that began with no credential is answered with whichever there is by then.
        Inquiry answering = first.credentialId() == null ? standing.inquiry() : pinned;
        return (known, refusal) -> standings.read(refusal == null ? answering : pinned)
                .filter(now -> now.endpointId().equals(first.endpointId()))
                .map(now -> refusal == null ? now.targetAsStored().headers() : renewed(now, known, refusal))
                .orElse(known);
    }

    CredentialView set(Access access, String name, @Nullable String subject, Secret secret) {
        CredentialView credential = keyring.set(access, name, subject, secret);
        if (!secret.takesSignIn()) {
            // Calls that wait for a sign-in need none now.
            publisher.publishEvent(
                    new SignedIn(access.tenantId(), access.instance(), name, subject, access.caller().actor()));
        } else if (subject == null) {
            clients.forgetRegistrations(endpoints.require(access, name));
        }
        return credential;
    }

    /** The URL of a start page, ahead of any call. */
    String invite(Inquiry inquiry) {
        return switch (authorizations.invite(standings.require(inquiry))) {
            case Connection.SignIn(var url) -> url;
            case Connection.Unusable(var fault) ->
                throw new Problem(
                        NEEDS_CONFIGURING.contains(fault.code()) ? HttpStatus.CONFLICT : HttpStatus.BAD_GATEWAY,
                        fault.code(), fault.message());
            case Connection.Ready _ -> throw new IllegalStateException("An invitation gives no token");
        };
    }

    /** Somebody may have replaced, refreshed or deleted the credential since it was used. */
    private Connection unlessReplaced(Standing standing, Target used, Function<Standing, Connection> otherwise) {
        return standings.read(standing.inquiry()).filter(now -> now.endpointId().equals(used.endpointId()))
                .map(now -> now.targetAsStored().headers().equals(used.headers())
                        ? otherwise.apply(now)
                        : now.connect())
                .orElse(Connections.GONE);
    }

    private Map<String, String> renewed(Standing standing, Map<String, String> refused, Outcome.Unauthorized why) {
        Connection connection = isWorthRenewing(standing, refused) ? remedy(standing, why) : standing.connect();
        return connection instanceof Connection.Ready(Target target) ? target.headers() : refused;
    }

    /** Not if the token is new, or a server that refuses every token would cause a refresh with each of its pings. */
    private boolean isWorthRenewing(Standing standing, Map<String, String> refused) {
        Secret secret = standing.secret();
        return secret != null && secret.headers().equals(refused) && secret.grant() != null
                && !secret.grant().wasJustIssuedAt(clock.instant());
    }

    private Connection remedy(Standing standing, Outcome.Unauthorized why) {
        StoredCredential credential = standing.credential();
        Secret secret = credential == null ? Secret.oauth(null, null) : seals.open(standing.endpoint(), credential);
        return secret.usesOAuth()
                ? authorizations.rejected(standing, secret, why)
                : new Connection.Unusable("credential_rejected",
                        "The server refused the endpoint's credential (HTTP %d). Replace it.".formatted(why.status()));
    }
}
