package dev.holdpoint.endpoint;

import dev.holdpoint.api.Problem;
import dev.holdpoint.endpoint.oauth.Terms;
import dev.holdpoint.store.Retention;
import dev.holdpoint.tenancy.PublicUrl;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Keeps one invitation for each endpoint and subject, so that all of a person's waiting calls share one link. */
@Component
class Invitations implements Retention {

    record Taken(Invitation invitation, SignInAttempt attempt) {}

    private final InvitationRepository repository;
    private final Endpoints endpoints;
    private final Seals seals;
    private final PublicUrl publicUrl;
    private final Clock clock;

    Invitations(InvitationRepository repository, Endpoints endpoints, Seals seals, PublicUrl publicUrl, Clock clock) {
        this.repository = repository;
        this.endpoints = endpoints;
        this.seals = seals;
        this.publicUrl = publicUrl;
        this.clock = clock;
    }

    /** The URL of the start page, which grants nothing by itself. Empty if the endpoint has been retired. */
    @Transactional
    Optional<String> invite(EndpointRef ref, @Nullable String subject, Terms terms) {
        return endpoints.lock(ref).map(endpoint -> {
            Invitation invitation = repository.findLockedByEndpointIdAndSubject(ref.id(), subject)
                    .orElseGet(() -> new Invitation(endpoint, subject));
            invitation.offer(terms, seals, clock.instant());
            return publicUrl.resolve("/sign-in/" + repository.save(invitation).id());
        });
    }

    Invitation require(UUID id) {
        return repository.findByIdAndExpiresAtAfter(id, clock.instant()).orElseThrow(Invitations::gone);
    }

    /** The pages that may hand a token to the start page. */
    List<String> trustedOrigins(Invitation invitation) {
        return repository.allowedOrigins(invitation.endpoint().tenantId(), invitation.endpoint().instance());
    }

    @Transactional
    void begin(UUID id, SignInAttempt attempt) {
        repository.findLockedById(id).orElseThrow(Invitations::gone).begin(attempt, seals);
    }

    /** A state works once, whatever comes of it. */
    @Transactional
    Optional<Taken> take(String state) {
        return repository.findLockedByStateHash(SignInAttempt.hash(state))
                .map(invitation -> new Taken(invitation, invitation.takeAttempt(seals)));
    }

    /** Runs the action unless the endpoint has been retired, or the subject erased, since the invitation was read. */
    @Transactional
    void whileOpen(Invitation invitation, Runnable action) {
        if (endpoints.lock(invitation.endpoint()).isEmpty() || repository.findLockedById(invitation.id()).isEmpty()) {
            throw gone();
        }
        action.run();
    }

    @Override
    @Transactional
    public int purge(Instant now, int batch) {
        return repository.deleteExpired(now, batch);
    }

    static Problem gone() {
        return Problem.notFound("This sign-in link has expired, or is meant for someone else. "
                + "Start again from where you were asked.");
    }
}
