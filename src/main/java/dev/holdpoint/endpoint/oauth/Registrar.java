package dev.holdpoint.endpoint.oauth;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.protocol.Json;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Describes us as a client: in a metadata document, or by dynamic registration (RFC 7591). */
@Component
public class Registrar {

    private static final Pattern LOOPBACK = Pattern.compile("https?://(localhost|127\\.0\\.0\\.1|\\[::1])[:/]");
    /** By preference. The Python SDK offers Basic too, but reads the client's id only from the form. */
    private static final List<String> METHODS = List.of(OAuthClient.POST, OAuthClient.BASIC, OAuthClient.NONE);

    private final OAuthHttp http;

    Registrar(OAuthHttp http) {
        this.http = http;
    }

    public static ObjectNode metadata(String redirectUri) {
        ObjectNode metadata = Json.object().put("client_name", "Holdpoint")
                .put("application_type", LOOPBACK.matcher(redirectUri).lookingAt() ? "native" : "web")
                .put("token_endpoint_auth_method", OAuthClient.NONE);
        metadata.putArray("redirect_uris").add(redirectUri);
        metadata.putArray("grant_types").add("authorization_code").add("refresh_token");
        metadata.putArray("response_types").add("code");
        return metadata;
    }

    public OAuthClient register(Terms terms, String redirectUri) {
        AuthorizationServer server = terms.server();
        URI endpoint = requireNonNull(server.registrationEndpoint());
        String method = METHODS.stream().filter(server.authMethods()::contains).findFirst().orElse(OAuthClient.NONE);
        ObjectNode metadata = metadata(redirectUri).put("token_endpoint_auth_method", method);
        // Some servers let a client ask only for the scopes that it registered, and others let it register none.
        if (!terms.scopes().isEmpty()) {
            metadata.put("scope", String.join(" ", terms.scopesWithOfflineAccess()));
        }
        OAuthHttp.Answer answer = http.post(endpoint, metadata);
        if (answer.status() == 400 && metadata.remove("scope") != null) {
            answer = http.post(endpoint, metadata);
        }
        if (!answer.isSuccess() || answer.text("client_id") == null) {
            throw new OAuthFailure(OAuthFailure.REFUSED,
                    ("The authorization server refused to register Holdpoint (%s). "
                            + "Register a client there with the redirect URI %s, and set it as an oauth credential.")
                            .formatted(answer.error(), redirectUri));
        }
        return registered(answer, method);
    }

    private static OAuthClient registered(OAuthHttp.Answer answer, String asked) {
        String secret = answer.text("client_secret");
        String method = requireNonNullElse(answer.text("token_endpoint_auth_method"), asked);
        long expiry = answer.body().path("client_secret_expires_at").asLong(0);
        return new OAuthClient(requireNonNull(answer.text("client_id")),
                secret != null && METHODS.contains(method) ? method : OAuthClient.NONE, secret, null, null,
                expiry > 0 && expiry < Instant.MAX.getEpochSecond() ? Instant.ofEpochSecond(expiry) : null);
    }
}
