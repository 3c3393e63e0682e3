package dev.holdpoint.endpoint;

import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;
import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.api.Problem;
import dev.holdpoint.endpoint.oauth.ClientSettings;
import dev.holdpoint.endpoint.oauth.SigningKey;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The body of a request to set a credential. */
record CredentialRequest(@Schema(requiredMode = REQUIRED) @Nullable String type, @Nullable String token,
        @Nullable Map<String, @Nullable String> headers,
        @Nullable String grant, @Nullable String clientId, @Nullable String clientSecret, @Nullable String privateKey,
        @Nullable String keyId, @Nullable String clientMetadataUrl, @Nullable String issuer,
        @Nullable List<@Nullable String> scopes) {

    static final String AUTHORIZATION_CODE = "authorization_code";
    static final String CLIENT_CREDENTIALS = "client_credentials";

    private static final int MAX_SCOPES = 200;
    private static final int MAX_KEY_LENGTH = 16_384;
    private static final Pattern METADATA_URL = Pattern.compile("https://[^/#\\s]+/[^#\\s]+");

    Secret secret() {
        boolean oauthFields = anyGiven(grant, clientId, clientSecret, privateKey, keyId, clientMetadataUrl, issuer,
                scopes);
        return switch (requireNonNullElse(type, "")) {
            case Secret.BEARER -> {
                refuse(oauthFields || headers != null, "A bearer credential takes only token.");
                yield Secret.bearer(Pasted.token(token, "token"));
            }
            case Secret.HEADERS -> {
                refuse(oauthFields || token != null, "A headers credential takes only headers.");
                yield Secret.headers(Pasted.headers(headers));
            }
            case Secret.OAUTH -> {
                refuse(anyGiven(token, headers), "An oauth credential takes neither token nor headers.");
                yield Secret.oauth(client(), null);
            }
            default -> throw Problem.badRequest("type must be bearer, headers or oauth.");
        };
    }

    private ClientSettings client() {
        boolean unattended = CLIENT_CREDENTIALS.equals(grant);
        refuse(grant != null && !unattended && !grant.equals(AUTHORIZATION_CODE),
                "grant must be authorization_code or client_credentials.");
        refuse(clientSecret != null && privateKey != null, "Give clientSecret or privateKey, not both.");
        refuse(unattended && !anyGiven(clientSecret, privateKey),
                "client_credentials needs clientId, and clientSecret or privateKey.");
        refuse(clientId == null && anyGiven(clientSecret, privateKey), "clientSecret and privateKey need clientId.");
        refuse(keyId != null && privateKey == null, "keyId needs privateKey.");
        refuse(clientId != null && clientMetadataUrl != null, "Give clientId or clientMetadataUrl, not both.");
        String metadataUrl = optional(clientMetadataUrl, "clientMetadataUrl");
        refuse(metadataUrl != null && !METADATA_URL.matcher(metadataUrl).matches(),
                "clientMetadataUrl must be an https URL with a path.");
        return new ClientSettings(unattended, optional(clientId, "clientId"), optional(clientSecret, "clientSecret"),
                signingKey(), optional(keyId, "keyId"), metadataUrl, optional(issuer, "issuer"), scopeList());
    }

    private @Nullable String signingKey() {
        refuse(privateKey != null && (privateKey.length() > MAX_KEY_LENGTH || !SigningKey.canSign(privateKey)),
                "privateKey must be an unencrypted PEM key: RSA of 2048 bits or more, or EC on P-256, P-384 or P-521.");
        return privateKey;
    }

    private List<String> scopeList() {
        if (scopes == null) {
            return List.of();
        }
        refuse(scopes.size() > MAX_SCOPES, "scopes takes at most " + MAX_SCOPES + " scopes.");
        return scopes.stream().flatMap(scope -> Stream.of(Pasted.line(scope, "A scope").split(" +"))).distinct()
                .toList();
    }

    private static @Nullable String optional(@Nullable String pasted, String field) {
        return pasted == null ? null : Pasted.line(pasted, field);
    }

    private static boolean anyGiven(@Nullable Object... fields) {
        return Arrays.stream(fields).anyMatch(Objects::nonNull);
    }

    private static void refuse(boolean wrong, String detail) {
        if (wrong) {
            throw Problem.badRequest(detail);
        }
    }

    @Override
    public String toString() {
        return "CredentialRequest";
    }
}
