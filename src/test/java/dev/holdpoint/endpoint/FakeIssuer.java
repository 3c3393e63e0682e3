package dev.holdpoint.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** A strict authorization server: codes and refresh tokens work once. Its tokens last ten minutes. */
final class FakeIssuer extends Site {

    static final Duration LIFETIME = Duration.ofMinutes(10);

    record Account(String name, String scope) {}

    final Map<String, Object> metadata = new ConcurrentHashMap<>();
    final Map<String, Account> accessTokens = new ConcurrentHashMap<>();
    final Map<String, Account> refreshTokens = new ConcurrentHashMap<>();
    volatile boolean down;
    volatile Predicate<Request> knowsClient = _ -> true;
    volatile Runnable beforeRefresh = () -> {};

    private final Map<String, Request> codes = new ConcurrentHashMap<>();

    FakeIssuer() {
        metadata.putAll(Map.of("issuer", origin(), "authorization_endpoint", origin() + "/authorize",
                "token_endpoint", origin() + "/token", "registration_endpoint", origin() + "/register",
                "revocation_endpoint", origin() + "/revoke", "code_challenge_methods_supported", List.of("S256"),
                "authorization_response_iss_parameter_supported", true));
        route("/.well-known/oauth-authorization-server", _ -> Response.of(200, metadata));
        route("/register", _ -> Response.of(201, Map.of("client_id", "registered", "client_secret", secret())));
        route("/authorize", this::authorize);
        route("/token", this::token);
        route("/revoke", _ -> Response.of(200, Map.of()));
    }

    long refreshes() {
        return requests("/token").stream().filter(request -> request.parameter("refresh_token") != null).count();
    }

    /** The test adds {@code account} to the URL in place of a login form. */
    private Response authorize(Request request) {
        String code = secret();
        codes.put(code, request);
        return new Response(302, Map.of("Location", request.parameter("redirect_uri") + "?code=" + code + "&state="
                + request.parameter("state") + "&iss=" + URLEncoder.encode(metadata.get("issuer").toString(), UTF_8)),
                Map.of());
    }

    private Response token(Request request) {
        if (down) {
            return Response.of(503, Map.of());
        }
        if (!knowsClient.test(request)) {
            // As the Python SDK 1.x words it.
            return Response.of(401, Map.of("error", "unauthorized_client"));
        }
        Account account = switch (request.parameter("grant_type")) {
            case "authorization_code" -> redeem(request);
            case "refresh_token" -> {
                beforeRefresh.run();
                yield refreshTokens.remove(request.parameter("refresh_token"));
            }
            default -> new Account("machine", requireNonNullElse(request.parameter("scope"), ""));
        };
        if (account == null || request.parameter("resource") == null) {
            return Response.of(400, Map.of("error", "invalid_grant"));
        }
        String access = secret();
        String refresh = secret();
        accessTokens.put(access, account);
        refreshTokens.put(refresh, account);
        return Response.of(200, Map.of("access_token", access, "refresh_token", refresh, "token_type", "Bearer",
                "expires_in", LIFETIME.toSeconds(), "scope", account.scope()));
    }

    private Account redeem(Request request) {
        Request asked = codes.remove(request.parameter("code"));
        String challenge = CodeChallenge
                .compute(CodeChallengeMethod.S256, new CodeVerifier(request.parameter("code_verifier"))).getValue();
        return asked == null || !challenge.equals(asked.parameter("code_challenge"))
                ? null
                : new Account(asked.parameter("account"), requireNonNullElse(asked.parameter("scope"), ""));
    }

    private static String secret() {
        return "hush-" + UUID.randomUUID();
    }
}
