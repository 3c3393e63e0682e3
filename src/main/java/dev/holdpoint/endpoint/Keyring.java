package dev.holdpoint.endpoint;

import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Problem;
import dev.holdpoint.endpoint.oauth.AuthorizationServer;
import dev.holdpoint.endpoint.oauth.Grant;
import dev.holdpoint.tenancy.Access;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** The stored credentials of each endpoint: at most one shared, and one for each subject. */
@Component
class Keyring {

    private final CredentialRepository repository;
    private final Endpoints endpoints;
    private final Seals seals;
    private final Revocations revocations;
    private final Audit audit;
    private final Clock clock;

    Keyring(CredentialRepository repository, Endpoints endpoints, Seals seals, Revocations revocations, Audit audit,
            Clock clock) {
        this.repository = repository;
        this.endpoints = endpoints;
        this.seals = seals;
        this.revocations = revocations;
        this.audit = audit;
        this.clock = clock;
    }

    Page<CredentialView> list(Access access, String name, @Nullable String subject, Paging paging) {
        EndpointRef endpoint = endpoints.require(access, name);
        return Pages.read(paging, limit -> repository.list(endpoint.id(), subject, paging.afterOrFirst(), limit),
                credential -> view(endpoint, credential), CredentialView::id);
    }

    CredentialView read(Access access, String name, @Nullable String subject) {
        EndpointRef endpoint = endpoints.require(access, name);
        return view(endpoint,
                repository.findByEndpointIdAndSubject(endpoint.id(), subject).orElseThrow(() -> notFound(subject)));
    }

    /** Exactly that subject's; null is the shared one. */
    Optional<Secret> secret(EndpointRef endpoint, @Nullable String subject) {
        return repository.findByEndpointIdAndSubject(endpoint.id(), subject)
                .map(credential -> seals.open(endpoint, credential.stored()));
    }

    @Transactional
    CredentialView set(Access access, String name, @Nullable String subject, Secret secret) {
        EndpointRef endpoint = endpoints.lock(access, name);
        Credential credential = rowFor(endpoint, subject);
        if (!credential.isNew()) {
            revocations.afterCommit(endpoint, List.of(credential.stored()));
        }
        write(endpoint, credential, secret);
        audit.record(endpoint, "credential.changed", access.caller().actor(), null, subject,
                Map.of("type", secret.type()));
        return credential.view(secret);
    }

    /** The earlier tokens are not revoked: many servers would end the new grant along with them. */
    @Transactional
    void connect(EndpointRef endpoint, @Nullable String subject, Grant grant, String actor) {
        Credential credential = rowFor(endpoint, subject);
        Secret held = credential.isNew() ? Secret.oauth(null, null) : seals.openUncached(endpoint, credential.stored());
        if (!held.takesSignIn()) {
            throw notForSignIn();
        }
        write(endpoint, credential, held.with(grant));
        audit.record(endpoint, "credential.connected", actor, null, subject, Map.of());
    }

    /** Ties a pre-registered client to this issuer, before its secret first goes there. */
    @Transactional
    void bindClient(EndpointRef endpoint, @Nullable String subject, AuthorizationServer server) {
        repository.findLockedByEndpointIdAndSubject(endpoint.id(), subject).ifPresent(credential -> {
            Secret held = seals.openUncached(endpoint, credential.stored());
            if (held.client() != null) {
                write(endpoint, credential, Secret.oauth(held.client().boundTo(server), held.grant()));
            }
        });
    }

    @Transactional
    void delete(Access access, String name, @Nullable String subject) {
        EndpointRef endpoint = endpoints.lock(access, name);
        Credential credential = repository.findLockedByEndpointIdAndSubject(endpoint.id(), subject)
                .orElseThrow(() -> notFound(subject));
        revocations.afterCommit(endpoint, List.of(credential.stored()));
        repository.delete(credential);
        audit.record(endpoint, "credential.deleted", access.caller().actor(), null, subject, Map.of());
    }

    static Problem notForSignIn() {
        return new Problem(HttpStatus.CONFLICT, "credential_exists",
                "A credential that needs no sign-in has been set here. To sign in instead, delete it first.");
    }

    private Credential rowFor(EndpointRef endpoint, @Nullable String subject) {
        return repository.findLockedByEndpointIdAndSubject(endpoint.id(), subject)
                .orElseGet(() -> new Credential(endpoint.id(), subject, clock.instant()));
    }

    private void write(EndpointRef endpoint, Credential credential, Secret secret) {
        credential.replace(seals.seal(endpoint, credential.stored().id(), secret), clock.instant());
        repository.save(credential);
    }

    private CredentialView view(EndpointRef endpoint, Credential credential) {
        return credential.view(seals.open(endpoint, credential.stored()));
    }

    private static Problem notFound(@Nullable String subject) {
        return Problem.notFound(subject == null
                ? "The endpoint has no shared credential. Add ?subject= for a subject's own."
                : "The endpoint has no credential for that subject.");
    }
}
