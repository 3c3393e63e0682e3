package dev.holdpoint.endpoint.oauth;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a tenant says about its OAuth client. All of it is optional for a person's sign-in.
 *
 * @param unattended tokens come from client credentials, with no person
 * @param issuer the only authorization server that this client is ever shown to
 */
public record ClientSettings(boolean unattended, @Nullable String clientId, @Nullable String clientSecret,
        @Nullable String privateKey, @Nullable String keyId, @Nullable String clientMetadataUrl,
        @Nullable String issuer,
        List<String> scopes) {

    public static final ClientSettings NONE = new ClientSettings(false, null, null, null, null, null, null, List.of());

    /** A pre-registered client belongs to the first authorization server that it is used with. */
    public ClientSettings boundTo(AuthorizationServer server) {
        return clientId == null || issuer != null
                ? this
                : new ClientSettings(unattended, clientId, clientSecret, privateKey, keyId, clientMetadataUrl,
                        server.issuer(), scopes);
    }

    public Optional<OAuthClient> preRegistered(AuthorizationServer server) {
        if (clientId == null || (issuer != null && !server.isNamed(issuer))) {
            return Optional.empty();
        }
        return Optional.of(new OAuthClient(clientId, method(server), clientSecret, privateKey, keyId, null));
    }

    private String method(AuthorizationServer server) {
        if (privateKey != null) {
            return OAuthClient.PRIVATE_KEY_JWT;
        }
        return clientSecret == null ? OAuthClient.NONE : OAuthClient.secretMethod(server);
    }

    @Override
    public String toString() {
        return "ClientSettings";
    }
}
