package dev.holdpoint.endpoint.oauth;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.core.AuthorizationGrantType;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;

/** Who we are to one authorization server, and how we prove it. */
public record OAuthClient(String id, String method, @Nullable String secret, @Nullable String privateKey,
        @Nullable String keyId, @Nullable Instant expiresAt) {

    static final String NONE = "none";
    static final String BASIC = "client_secret_basic";
    static final String POST = "client_secret_post";
    static final String PRIVATE_KEY_JWT = "private_key_jwt";

    /** A client whose id is the URL of its metadata document. */
    public static OAuthClient describedAt(String url) {
        return new OAuthClient(url, NONE, null, null, null, null);
    }

    static String secretMethod(AuthorizationServer server) {
        return server.authMethods().contains(POST) && !server.authMethods().contains(BASIC) ? POST : BASIC;
    }

    /** Metadata lists what the server takes, not what this client was registered for. */
    boolean mayNeedPost(AuthorizationServer server) {
        return method.equals(BASIC) && server.authMethods().contains(POST);
    }

    OAuthClient posting() {
        return new OAuthClient(id, POST, secret, privateKey, keyId, expiresAt);
    }

    ClientRegistration.Builder registration(AuthorizationServer server, AuthorizationGrantType grant) {
        return ClientRegistration.withRegistrationId("mcp").clientId(id).clientSecret(requireNonNullElse(secret, ""))
                .clientAuthenticationMethod(new ClientAuthenticationMethod(method)).authorizationGrantType(grant)
                .tokenUri(server.tokenEndpoint().toString());
    }

    @Override
    public String toString() {
        return "OAuthClient";
    }
}
