package dev.holdpoint.sso;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.holdpoint.testing.TestClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.http.HttpHeaders;

/** An OpenID provider that checks its client as a real one does, and signs whatever claims a test wants. */
public final class TestProvider implements AutoCloseable {

    public static final String CLIENT_ID = "holdpoint";
    public static final String CLIENT_SECRET = "marker-client-secret";

    private record Code(Map<String, List<String>> request, Map<String, Object> claims) {}

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Map<String, Code> codes = new ConcurrentHashMap<>();
    private final Clock clock;
    private volatile ECKey key;
    private volatile Runnable beforeRedeeming = () -> {};

    public TestProvider(Clock clock) throws IOException {
        this.clock = clock;
        rotateKey();
        server.createContext("/.well-known/openid-configuration", exchange -> reply(exchange, 200,
                Map.of("issuer", issuer(), "jwks_uri", issuer() + "/keys", "authorization_endpoint",
                        issuer() + "/authorize", "token_endpoint", issuer() + "/token")));
        server.createContext("/keys", exchange -> reply(exchange, 200, new JWKSet(key).toJSONObject()));
        server.createContext("/token", this::redeem);
        server.setExecutor(Thread::startVirtualThread);
        server.start();
    }

    public String issuer() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    void beforeRedeeming(Runnable action) {
        beforeRedeeming = action;
    }

    void rotateKey() {
        try {
            key = new ECKeyGenerator(Curve.P_256).keyIDFromThumbprint(true).generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    /** From this issuer and good for five minutes, unless the claims say otherwise. */
    String jwt(Map<String, Object> claims) {
        var all = new JWTClaimsSet.Builder().issuer(issuer()).claim("exp", clock.instant().getEpochSecond() + 300);
        claims.forEach(all::claim);
        var jwt = new SignedJWT(new JWSHeader.Builder(JWSAlgorithm.ES256).keyID(key.getKeyID()).build(), all.build());
        try {
            jwt.sign(new ECDSASigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return jwt.serialize();
    }

    /** A person with these claims signs in at the URL. Returns where the browser is sent back to. */
    public String signIn(String url, Map<String, Object> claims) {
        Map<String, List<String>> request = URLUtils.parseParameters(URI.create(url).getRawQuery());
        String code = UUID.randomUUID().toString();
        codes.put(code, new Code(request, claims));
        return request.get("redirect_uri").getFirst() + "?code=" + code + "&state=" + request.get("state").getFirst();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void redeem(HttpExchange exchange) throws IOException {
        beforeRedeeming.run();
        var form = URLUtils.parseParameters(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        Code code = codes.remove(form.get("code").getFirst());
        String challenge = CodeChallenge
                .compute(CodeChallengeMethod.S256, new CodeVerifier(form.get("code_verifier").getFirst())).getValue();
        String client = "Basic " + HttpHeaders.encodeBasicAuth(CLIENT_ID, CLIENT_SECRET, UTF_8);
        if (code == null || !code.request().get("code_challenge").equals(List.of(challenge))
                || !code.request().get("redirect_uri").equals(form.get("redirect_uri"))
                || !client.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            reply(exchange, 400, Map.of("error", "invalid_grant"));
            return;
        }
        var claims = new HashMap<String, Object>(
                Map.of("aud", CLIENT_ID, "nonce", code.request().get("nonce").getFirst()));
        claims.putAll(code.claims());
        reply(exchange, 200, Map.of("token_type", "Bearer", "access_token", "opaque", "id_token", jwt(claims)));
    }

    private static void reply(HttpExchange exchange, int status, Map<String, Object> body) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(TestClient.JSON.writeValueAsBytes(body));
        }
    }
}
