package dev.holdpoint.endpoint;

import dev.holdpoint.endpoint.oauth.Grant;
import dev.holdpoint.endpoint.oauth.OAuthFailure;
import dev.holdpoint.endpoint.oauth.TokenEndpoint;
import dev.holdpoint.vault.Vault;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/** Tells authorization servers of the grants that we drop. It is a courtesy: the tokens are erased either way. */
@Component
class Revocations {

    private static final Logger LOG = LoggerFactory.getLogger(Revocations.class);

    record Dropped(UUID endpointId, List<Grant> grants) {}

    private final Seals seals;
    private final TokenEndpoint tokens;
    private final ApplicationEventPublisher publisher;

    Revocations(Seals seals, TokenEndpoint tokens, ApplicationEventPublisher publisher) {
        this.seals = seals;
        this.tokens = tokens;
        this.publisher = publisher;
    }

    /** Opens the credentials now, since a tenant's keys may be destroyed in the same transaction. */
    void afterCommit(EndpointRef endpoint, List<StoredCredential> credentials) {
        List<Grant> grants = credentials.stream()
                .flatMap(credential -> Stream.ofNullable(grantIn(endpoint, credential)))
                .toList();
        if (!grants.isEmpty()) {
            publisher.publishEvent(new Dropped(endpoint.id(), grants));
        }
    }

    @TransactionalEventListener
    void on(Dropped dropped) {
        Thread.startVirtualThread(() -> dropped.grants().forEach(grant -> {
            try {
                tokens.revoke(grant);
            } catch (OAuthFailure failure) {
                LOG.info("A token of endpoint {} was erased but not revoked: {}", dropped.endpointId(), failure.code());
            }
        }));
    }

    private @Nullable Grant grantIn(EndpointRef endpoint, StoredCredential credential) {
        try {
            return seals.openUncached(endpoint, credential).grant();
        } catch (Vault.Unreadable _) {
            // A damaged row must still be deletable.
            return null;
        }
    }
}
