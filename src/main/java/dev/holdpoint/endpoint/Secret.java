package dev.holdpoint.endpoint;

import dev.holdpoint.endpoint.oauth.ClientSettings;
import dev.holdpoint.endpoint.oauth.Grant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/**
 * What a credential's row seals.
 *
 * @param headers all that the MCP server is ever sent of it
 * @param client for OAuth: the tenant's settings, unless this row came from a sign-in under the shared ones
 * @param grant for OAuth: the tokens, once there have been any
 */
record Secret(String type, Map<String, String> headers, @Nullable ClientSettings client, @Nullable Grant grant) {

    static final String BEARER = "bearer";
    static final String HEADERS = "headers";
    static final String OAUTH = "oauth";

    static Secret bearer(String token) {
        return new Secret(BEARER, bearing(token), null, null);
    }

    static Secret headers(Map<String, String> headers) {
        return new Secret(HEADERS, headers, null, null);
    }

    static Secret oauth(@Nullable ClientSettings client, @Nullable Grant grant) {
        Grant.Tokens tokens = grant == null ? null : grant.tokens();
        return new Secret(OAUTH, tokens == null ? Map.of() : bearing(tokens.access()), client, grant);
    }

    Secret with(Grant newGrant) {
        return oauth(client == null ? null : client.boundTo(newGrant.terms().server()), newGrant);
    }

    boolean usesOAuth() {
        return type.equals(OAUTH);
    }

    /** Whether its tokens come from client credentials. */
    boolean unattended() {
        return client != null && client.unattended();
    }

    boolean takesSignIn() {
        return usesOAuth() && !unattended();
    }

    boolean awaitsSignIn() {
        return takesSignIn() && grant == null;
    }

    private static Map<String, String> bearing(String token) {
        return Map.of(HttpHeaders.AUTHORIZATION, "Bearer " + token);
    }

    @Override
    public String toString() {
        return "Secret[" + type + "]";
    }
}
