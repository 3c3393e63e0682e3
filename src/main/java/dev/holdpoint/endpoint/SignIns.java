package dev.holdpoint.endpoint;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.api.Problem;
import dev.holdpoint.endpoint.oauth.CodeFlow;
import dev.holdpoint.endpoint.oauth.Grant;
import dev.holdpoint.endpoint.oauth.OAuthClient;
import dev.holdpoint.endpoint.oauth.OAuthFailure;
import dev.holdpoint.endpoint.oauth.Terms;
import dev.holdpoint.endpoint.oauth.TokenEndpoint;
import dev.holdpoint.tenancy.Caller;
import dev.holdpoint.tenancy.PublicUrl;
import dev.holdpoint.tenancy.Scope;
import java.time.Clock;
import java.util.Base64;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.HttpStatus;
import org.springframework.security.crypto.keygen.Base64StringKeyGenerator;
import org.springframework.security.crypto.keygen.StringKeyGenerator;
import org.springframework.stereotype.Component;
import org.springframework.util.MultiValueMap;

/** A person's sign-in, from the proof of who they are to their stored tokens. */
@Component
class SignIns {

    private static final StringKeyGenerator COOKIES = new Base64StringKeyGenerator(
            Base64.getUrlEncoder().withoutPadding());

    private final Invitations invitations;
    private final OAuthClients clients;
    private final TokenEndpoint tokens;
    private final Keyring keyring;
    private final Seals seals;
    private final PublicUrl publicUrl;
    private final ApplicationEventPublisher publisher;
    private final Clock clock;

    SignIns(Invitations invitations, OAuthClients clients, TokenEndpoint tokens, Keyring keyring, Seals seals,
            PublicUrl publicUrl, ApplicationEventPublisher publisher, Clock clock) {
        this.invitations = invitations;
        this.clients = clients;
        this.tokens = tokens;
        this.keyring = keyring;
        this.seals = seals;
        this.publicUrl = publicUrl;
        this.publisher = publisher;
        this.clock = clock;
    }

    /** With {@code onBehalf}, a caller who is not the subject has chosen this sign-in, not merely followed a link. */
    SignInAttempt begin(UUID id, Caller caller, boolean onBehalf) {
        Invitation invitation = invitations.require(id);
        admit(invitation, caller, onBehalf);
        Terms terms = invitation.terms(seals);
        OAuthClient client = clients.forSignIn(invitation.endpoint(), invitation.subject(), terms);
        var attempt = new SignInAttempt(CodeFlow.begin(terms, client, publicUrl.resolve(OAuthClients.CALLBACK)),
                COOKIES.generateKey(), caller.actor(), clock.instant().plus(SignInAttempt.LIFE));
        invitations.begin(id, attempt);
        return attempt;
    }

    /** Takes the callback's parameters, and the browser's cookie for each invitation. */
    void finish(MultiValueMap<String, String> callback, Function<UUID, @Nullable String> cookies) {
        Invitations.Taken taken = invitations.take(requireNonNullElse(callback.getFirst("state"), ""))
                .filter(found -> clock.instant().isBefore(found.attempt().expiresAt()))
                .orElseThrow(() -> Problem.badRequest(
                        "This sign-in has already been used or has expired. Start again from where you were asked."));
        Invitation invitation = taken.invitation();
        SignInAttempt attempt = taken.attempt();
        if (!attempt.belongsTo(cookies.apply(invitation.id()))) {
            throw new Problem(HttpStatus.FORBIDDEN, "other_browser", "This sign-in was begun in another browser, so "
                    + "nothing was connected. If somebody sent you the link, do not use it.");
        }
        EndpointRef endpoint = invitation.endpoint();
        Grant grant = redeem(endpoint, attempt.flow(), callback);
        invitations.whileOpen(invitation,
                () -> keyring.connect(endpoint, invitation.subject(), grant, attempt.actor()));
        publisher.publishEvent(new SignedIn(endpoint.tenantId(), endpoint.instance(), endpoint.name(),
                invitation.subject(), attempt.actor()));
    }

    private Grant redeem(EndpointRef endpoint, CodeFlow flow, MultiValueMap<String, String> callback) {
        try {
            return tokens.redeem(flow, callback);
        } catch (OAuthFailure failure) {
            if (failure.code().equals(OAuthFailure.INVALID_CLIENT)) {
                clients.forgetRegistrations(endpoint);
            }
            throw failure;
        }
    }

    private void admit(Invitation invitation, Caller caller, boolean onBehalf) {
        EndpointRef endpoint = invitation.endpoint();
        if (!caller.tenantId().equals(endpoint.tenantId()) || !caller.reaches(endpoint.instance())) {
            throw Invitations.gone();
        }
        if (invitation.subject() == null && (caller.subject() != null || !caller.has(Scope.MANAGE))) {
            throw new Problem(HttpStatus.FORBIDDEN, "missing_scope", "This connects an account that everyone shares. "
                    + "An administrator must do that, from the console or with a key that has the scope 'manage'.");
        }
        if (caller.subject() != null && !caller.subject().equals(invitation.subject())) {
            throw Invitations.gone();
        }
        caller.requireAny(Scope.ANSWER, Scope.MANAGE);
        if (caller.subject() == null && !onBehalf) {
            throw new Problem(HttpStatus.FORBIDDEN, "not_the_subject", "This link would connect your account for "
                    + "someone else to use. If you mean that, open it from the request in the console.");
        }
        if (!keyring.secret(endpoint, invitation.subject()).map(Secret::takesSignIn).orElse(true)) {
            throw Keyring.notForSignIn();
        }
    }
}
