package dev.holdpoint.endpoint;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.endpoint.oauth.ClientSettings;
import dev.holdpoint.endpoint.oauth.Grant;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What can be told of a credential without giving it away. */
record CredentialView(UUID id, @Nullable String subject, String type, @Nullable Set<String> headerNames,
        @Nullable OAuthView oauth, Instant createdAt, Instant updatedAt) {

    /** {@code expiresAt} is that of the access token, which may be refreshed. */
    record OAuthView(String grant, @Nullable String clientId, @Nullable String issuer, List<String> scopes,
            boolean connected, @Nullable Instant expiresAt) {}

    static CredentialView of(UUID id, @Nullable String subject, Secret secret, Instant createdAt, Instant updatedAt) {
        return new CredentialView(id, subject, secret.type(),
                secret.type().equals(Secret.HEADERS) ? secret.headers().keySet() : null,
                secret.usesOAuth() ? oauth(secret) : null, createdAt, updatedAt);
    }

    private static OAuthView oauth(Secret secret) {
        String type = secret.unattended() ? CredentialRequest.CLIENT_CREDENTIALS : CredentialRequest.AUTHORIZATION_CODE;
        Grant grant = secret.grant();
        if (grant == null || grant.tokens() == null) {
            ClientSettings client = requireNonNullElse(secret.client(), ClientSettings.NONE);
            return new OAuthView(type, client.clientId(), client.issuer(), client.scopes(), false, null);
        }
        return new OAuthView(type, grant.client().id(), grant.terms().server().issuer(), grant.tokens().scopes(), true,
                grant.tokens().expiresAt());
    }

    @Override
    public String toString() {
        return "CredentialView[" + id + "]";
    }
}
