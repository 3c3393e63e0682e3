package dev.holdpoint.endpoint.oauth;

import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What we use of an authorization server's metadata (RFC 8414). */
public record AuthorizationServer(String issuer, @Nullable URI authorizationEndpoint, URI tokenEndpoint,
        @Nullable URI registrationEndpoint, @Nullable URI revocationEndpoint, List<String> authMethods,
        boolean supportsPkce, boolean sendsIss, boolean takesMetadataDocuments, boolean offersOfflineAccess) {

    static AuthorizationServer read(String issuer, JsonNode metadata) {
        if (!issuer.equals(metadata.path("issuer").asString(""))) {
            throw new OAuthFailure(OAuthFailure.MISCONFIGURED, "The authorization server's metadata names another "
                    + "issuer than the MCP server does, so it is not trusted. The two must be identical, "
                    + "trailing slash included.");
        }
        URI token = endpoint(issuer, metadata, "token_endpoint");
        if (token == null) {
            throw new OAuthFailure(OAuthFailure.MISCONFIGURED,
                    "The authorization server's metadata has no token_endpoint. Its operator must add one.");
        }
        List<String> methods = strings(metadata.path("token_endpoint_auth_methods_supported"));
        return new AuthorizationServer(issuer, endpoint(issuer, metadata, "authorization_endpoint"), token,
                endpoint(issuer, metadata, "registration_endpoint"), endpoint(issuer, metadata, "revocation_endpoint"),
                methods.isEmpty() ? List.of(OAuthClient.BASIC) : methods,
                strings(metadata.path("code_challenge_methods_supported")).contains("S256"),
                metadata.path("authorization_response_iss_parameter_supported").asBoolean(false),
                metadata.path("client_id_metadata_document_supported").asBoolean(false),
                strings(metadata.path("scopes_supported")).contains("offline_access"));
    }

    /** Where a person signs in. Fails if that cannot be done safely here. */
    public URI requireSignIn() {
        if (authorizationEndpoint == null || !supportsPkce) {
            throw new OAuthFailure(OAuthFailure.MISCONFIGURED, "The authorization server does not offer sign-in with "
                    + "PKCE (S256), which MCP requires. Use client credentials or a bearer token instead.");
        }
        return authorizationEndpoint;
    }

    /** An origin names it with or without a slash. Discovery is stricter wherever the server spells its issuer. */
    boolean isNamed(String name) {
        return issuer.equals(name) || WellKnown.rootIssuers(URI.create(issuer)).containsAll(List.of(issuer, name));
    }

    static List<String> strings(JsonNode array) {
        return array.valueStream().filter(JsonNode::isString).map(JsonNode::stringValue).toList();
    }

    /** Plain http is taken only from an issuer that uses it too, which the egress policy had to allow. */
    private static @Nullable URI endpoint(String issuer, JsonNode metadata, String name) {
        String text = metadata.path(name).asString("");
        if (text.isEmpty()) {
            return null;
        }
        URI url = WellKnown.url(text, name);
        if (!url.getScheme().equalsIgnoreCase("https") && !issuer.startsWith("http:")) {
            throw new OAuthFailure(OAuthFailure.MISCONFIGURED,
                    "The authorization server's %s is not https. Its operator must correct it.".formatted(name));
        }
        return url;
    }
}
