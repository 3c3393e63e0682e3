package dev.holdpoint.endpoint;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.connector.Connector;
import dev.holdpoint.connector.Outcome;
import dev.holdpoint.endpoint.oauth.Challenge;
import dev.holdpoint.endpoint.oauth.ClientSettings;
import dev.holdpoint.endpoint.oauth.Discovery;
import dev.holdpoint.endpoint.oauth.Grant;
import dev.holdpoint.endpoint.oauth.OAuthFailure;
import dev.holdpoint.endpoint.oauth.Terms;
import dev.holdpoint.endpoint.oauth.TokenEndpoint;
import dev.holdpoint.protocol.Json;
import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Gets a usable OAuth token: by a refresh or client credentials where it can, and else by inviting a person. */
@Component
class Authorizations {

    private static final Connection CHANGING = new Connection.Unusable("concurrent_change",
            "The credential was replaced while its token was being renewed. Try again.");

    private final Discovery discovery;
    private final TokenEndpoint tokens;
    private final Renewals renewals;
    private final OAuthClients clients;
    private final Invitations invitations;
    private final Connector connector;
    private final Clock clock;

    Authorizations(Discovery discovery, TokenEndpoint tokens, Renewals renewals, OAuthClients clients,
            Invitations invitations, Connector connector, Clock clock) {
        this.discovery = discovery;
        this.tokens = tokens;
        this.renewals = renewals;
        this.clients = clients;
        this.invitations = invitations;
        this.connector = connector;
        this.clock = clock;
    }

    /** Before a request. With no grant yet a new call goes out bare, and the server's challenge says what is needed. */
    Connection open(Standing standing, Secret secret) {
        Grant grant = secret.grant();
        if (grant == null && standing.inquiry().pinned()) {
            return replaced(standing, secret);
        }
        if (grant == null) {
            return secret.unattended() ? firstToken(standing, secret) : standing.ready(secret);
        }
        Instant now = clock.instant();
        boolean renewable = secret.unattended() || grant.canRefresh();
        if (renewable ? !grant.dueAt(now) : !grant.expiredAt(now)) {
            return standing.ready(secret);
        }
        Connection renewed = renew(standing, secret, grant.terms());
        return renewed instanceof Connection.Ready || grant.expiredAt(clock.instant())
                ? renewed
                : standing.ready(secret);
    }

    /** After a 401 or {@code insufficient_scope}. Discovery is repeated, since the server may have moved to another issuer. */
    Connection rejected(Standing standing, Secret secret, Outcome.Unauthorized why) {
        Grant grant = secret.grant();
        boolean lacksScope = why.status() == HttpStatus.FORBIDDEN.value();
        Terms terms;
        try {
            terms = discover(standing, secret, Challenge.parse(why.challenge()));
        } catch (OAuthFailure failure) {
            if (grant == null || lacksScope) {
                return unusable(failure);
            }
            terms = grant.terms();
        }
        if (lacksScope && grant != null && grant.exhausts(terms, clock.instant())) {
            return new Connection.Unusable("insufficient_scope", "The server wants more permission than this account "
                    + "was granted, although all that it named was asked for. Check the account's rights there.");
        }
        boolean refreshHelps = !lacksScope && grant != null && terms.continues(grant.terms());
        return secret.unattended() || refreshHelps ? renew(standing, secret, terms) : invite(standing, secret, terms);
    }

    /** A sign-in that nobody waits for yet: the subject's own, or with no subject the shared one. */
    Connection invite(Standing standing) {
        try {
            Secret none = Secret.oauth(null, null);
            return invite(standing, none, discover(standing, none, probe(standing)));
        } catch (OAuthFailure failure) {
            return unusable(failure);
        }
    }

    /** The call's credential was replaced by one that has no token yet. The call must not go on without one. */
    private Connection replaced(Standing standing, Secret secret) {
        try {
            Terms terms = discover(standing, secret, probe(standing));
            return secret.unattended() ? renew(standing, secret, terms) : invite(standing, secret, terms);
        } catch (OAuthFailure failure) {
            return unusable(failure);
        }
    }

    /** The standing is of the row's earlier version, so it can renew nothing. */
    private Connection replacedMeanwhile(Standing standing, Secret secret) {
        if (!standing.inquiry().pinned()) {
            return new Connection.Ready(standing.targetWithoutCredential());
        }
        return secret.unattended() ? CHANGING : replaced(standing, secret);
    }

    /** A bare request, which carries nothing of any call, shows what the server would ask for. */
    private Challenge probe(Standing standing) {
        Outcome bare = connector.request(standing.targetWithoutCredential(), "tools/list", Json.object());
        return Challenge.parse(bare instanceof Outcome.Unauthorized why ? why.challenge() : null);
    }

    /** Many servers serve less to a request without a token, instead of refusing it. */
    private Connection firstToken(Standing standing, Secret secret) {
        try {
            return renew(standing, secret, discover(standing, secret, Challenge.NONE));
        } catch (OAuthFailure _) {
            // The metadata may be where only a challenge tells. If not, the fault is reported after the 401.
            return new Connection.Ready(standing.targetWithoutCredential());
        }
    }

    private Terms discover(Standing standing, Secret secret, Challenge challenge) {
        ClientSettings settings = secret.unattended()
                ? requireNonNull(secret.client())
                : clients.settings(standing.endpoint(), owner(standing, secret));
        return discovery.terms(standing.url(), challenge, settings,
                secret.grant() == null ? null : secret.grant().terms());
    }

    private Connection renew(Standing standing, Secret secret, Terms terms) {
        if (!secret.unattended() && !requireNonNull(secret.grant()).canRefresh()) {
            return invite(standing, secret, terms);
        }
        try {
            Secret next = renewals.next(standing.endpoint(), requireNonNull(standing.credential()),
                    () -> secret.with(secret.unattended() ? forClient(secret, terms) : refresh(standing, secret)))
                    .orElse(null);
            if (next == null) {
                return Connections.GONE;
            }
            if (next.usesOAuth() && next.grant() == null) {
                return replacedMeanwhile(standing, next);
            }
            boolean lapsed = next.grant() != null && next.grant().tokens() == null;
            return lapsed ? invite(standing, next, terms) : standing.ready(next);
        } catch (OAuthFailure failure) {
            return secret.unattended() ? unusable(failure) : invite(standing, secret, terms);
        }
    }

    private Grant forClient(Secret secret, Terms terms) {
        return tokens.forClient(terms, requireNonNull(secret.client()).preRegistered(terms.server()).orElseThrow());
    }

    /** Only {@code invalid_grant} gives up the refresh token: after any other failure it may work next time. */
    private Grant refresh(Standing standing, Secret secret) {
        Grant grant = requireNonNull(secret.grant());
        try {
            return tokens.refresh(grant, clients.forRefresh(standing.endpoint(), owner(standing, secret), grant));
        } catch (OAuthFailure failure) {
            if (failure.code().equals(OAuthFailure.INVALID_GRANT)) {
                return grant.lapsed();
            }
            if (failure.code().equals(OAuthFailure.INVALID_CLIENT)) {
                clients.forgetRegistrations(standing.endpoint());
            }
            throw failure;
        }
    }

    private Connection invite(Standing standing, Secret secret, Terms terms) {
        String owner = owner(standing, secret);
        if (standing.inquiry().pinned() && standing.credential() == null) {
            return new Connection.Unusable("credential_missing", "The server wants a sign-in for a call that began "
                    + "without one, and a call never changes its credential. Connect the account and make a new call.");
        }
        try {
            clients.requirePossible(clients.settings(standing.endpoint(), owner), terms.server());
        } catch (OAuthFailure failure) {
            return unusable(failure);
        }
        return invitations.invite(standing.endpoint(), owner, terms).<Connection>map(Connection.SignIn::new)
                .orElse(Connections.GONE);
    }

    /** Whose account it is. A shared credential that is not connected only lends its client to each new call. */
    private static @Nullable String owner(Standing standing, Secret secret) {
        StoredCredential credential = standing.credential();
        return credential != null && (secret.grant() != null || standing.inquiry().pinned())
                ? credential.subject()
                : standing.inquiry().subject();
    }

    private static Connection unusable(OAuthFailure failure) {
        return failure.code().equals(OAuthFailure.NOT_OFFERED)
                ? new Connection.Unusable("credential_missing", failure.fault().message())
                : new Connection.Unusable(failure.fault());
    }
}
