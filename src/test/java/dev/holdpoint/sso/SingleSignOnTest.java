package dev.holdpoint.sso;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SingleSignOnTest {

    private static final Map<String, Object> ADMIN = Map.of("sub", "ada", "realm", Map.of("roles", List.of("admins")));
    private static final Map<String, Object> STAFF = Map.of("sub", "bob", "realm", Map.of("roles", "staff"));

    private final TestNode node = TestNode.shared();
    private final TestTenant tenant = node.newTenant();
    private final String audience = "urn:holdpoint:" + tenant.id();

    @AutoClose
    private TestProvider provider;

    @BeforeEach
    void setUpProvider() throws IOException {
        provider = new TestProvider(node.clock());
        put(tenant, Map.of()).expect(200);
    }

    @Test
    void aJwtStandsForAKeyAndTheAuditNamesThePerson() {
        bearer(ADMIN).put("/v1/instances/made-by-ada", Map.of()).expect(201);

        assertThat(node.jdbc().sql("select actor from event where tenant_id = ? and instance = 'made-by-ada'")
                .param(tenant.id()).query(String.class).list()).containsExactly("user:ada");
        assertThat(tenant.api().get("/v1/keys").at("/keys").findValuesAsString("name")).containsExactly("admin",
                "agent");
    }

    @Test
    void aJwtThatOnlyAnswersIsABrowserToken() {
        bearer(STAFF).get("/v1/instances").expectProblem(403, "missing_scope");
        bearer(STAFF).post(tenant.instancePath() + "/mcp/browser-tokens", Map.of("subject", "ada")).expect(403);
        bearer(Map.of("sub", "eve")).get("/v1/instances").expectProblem(403, "no_grant");
    }

    @Test
    void issuerAudienceTimeAndSignatureAreChecked() throws Exception {
        long now = node.clock().instant().getEpochSecond();
        assertRefused(jwt(with(ADMIN, "iss", "https://other.example.com")), "issuer");
        assertRefused(tenant.id() + "~" + jwt(with(ADMIN, "aud", "another-app")), "audience");
        assertRefused(jwt(with(ADMIN, "exp", now - 60)), "expired");
        assertRefused(jwt(with(ADMIN, "exp", null)), "no expiry");
        assertRefused(jwt(with(ADMIN, "nbf", now + 3600)), "not valid yet");
        assertRefused(new PlainJWT(SignedJWT.parse(jwt(ADMIN)).getJWTClaimsSet()).serialize(), "unsigned");
        try (var other = new TestProvider(node.clock())) {
            assertRefused(other.jwt(with(with(ADMIN, "aud", audience), "iss", provider.issuer())), "key");
        }
    }

    @Test
    void aTenantThatClaimsTheSameIssuerAndAudienceGetsNoneOfOurPeople() {
        TestTenant other = node.newTenant();
        other.api().put("/v1/instances/theirs", Map.of()).expect(201);
        put(other, Map.of("audience", audience)).expect(200);

        assertThat(bearer(ADMIN).get("/v1/instances").at("/instances").findValuesAsString("id"))
                .containsExactly("assistant");
    }

    @Test
    void aProviderWithAFixedAudienceIsNamedByAPrefix() {
        put(tenant, Map.of("audience", "api://fixed")).expect(200);
        String jwt = jwt(with(ADMIN, "aud", "api://fixed"));

        assertRefused(jwt, "must name one tenant");
        node.client().bearer(tenant.id() + "~" + jwt).get("/v1/keys").expect(200);
    }

    @Test
    void aNewSigningKeyIsFetched() {
        bearer(ADMIN).get("/v1/keys").expect(200);
        provider.rotateKey();

        bearer(ADMIN).get("/v1/keys").expect(200);
    }

    @Test
    void aPersonSignsInToTheConsole() {
        TestResponse begun = beginLogin();
        String callback = provider.signIn(begun.header("Location"), STAFF);

        TestResponse back = follow(callback, begun);

        assertThat(back.header("Location")).isEqualTo(node.url() + "/console");
        TestResponse me = withCookies(node.client(), back).get("/v1/session").expect(200);
        assertThat(me.text("/name")).isEqualTo("bob");
        assertThat(me.text("/subject")).isEqualTo("bob");
        assertThat(me.at("/scopes").toString()).isEqualTo("[\"answer\"]");
        assertThat(follow(callback, begun).header("Location")).endsWith("#error=sso_failed");
    }

    @Test
    void aCallbackFromAnotherBrowserIssuerOrSignInIsRefused() {
        TestResponse begun = beginLogin();
        String url = begun.header("Location");

        assertLoginFails(follow(provider.signIn(url, ADMIN), beginLogin()), "sso_expired");
        assertLoginFails(follow(provider.signIn(url, ADMIN) + "&iss=https://other.example.com", begun), "sso_failed");
        assertLoginFails(follow(provider.signIn(url, with(ADMIN, "nonce", "another")), begun), "sso_failed");
        assertLoginFails(follow(provider.signIn(url, Map.of("sub", "eve")), begun), "no_grant");
        node.clock().advance(Duration.ofMinutes(10));
        assertLoginFails(follow(provider.signIn(url, ADMIN), begun), "sso_expired");
    }

    @Test
    void changingOrRemovingTheProviderEndsWhatCameThroughIt() {
        TestResponse begun = beginLogin();
        TestClient console = withCookies(node.client(),
                follow(provider.signIn(begun.header("Location"), ADMIN), begun));
        console.get("/v1/keys").expect(200);

        put(tenant, Map.of()).expect(200);
        console.get("/v1/keys").expect(401);

        tenant.api().delete("/v1/sso").expect(204);
        assertRefused(jwt(ADMIN), "no identity provider");
        tenant.api().get("/v1/sso").expect(404);
    }

    @Test
    void aSignInThatAChangeOvertakesIsRefused() {
        List<Runnable> changes = List.of(
                () -> put(tenant, Map.of("grants", List.of(Map.of("role", "admins", "scopes", List.of("answer")))))
                        .expect(200),
                () -> tenant.api().delete("/v1/sso").expect(204));
        for (Runnable change : changes) {
            TestResponse begun = beginLogin();
            provider.beforeRedeeming(change);

            assertLoginFails(follow(provider.signIn(begun.header("Location"), ADMIN), begun), "sso_expired");
        }
    }

    @Test
    void theSettingsAreCheckedAndTheSecretIsNotShown() {
        assertThat(tenant.api().get("/v1/sso").expect(200).body()).contains(audience)
                .doesNotContain(TestProvider.CLIENT_SECRET);
        assertThat(put(tenant, Map.of("issuer", provider.issuer() + "/")).expectProblem(422, "discovery_failed"))
                .contains("It calls itself " + provider.issuer());
        node.client().bearer(tenant.newKey("manage")).put("/v1/sso", settings(Map.of())).expectProblem(403,
                "missing_scope");
    }

    private TestResponse put(TestTenant owner, Map<String, Object> changes) {
        return owner.api().put("/v1/sso", settings(changes));
    }

    private Map<String, Object> settings(Map<String, Object> changes) {
        var settings = new HashMap<String, Object>(
                Map.of("issuer", provider.issuer(), "clientId", TestProvider.CLIENT_ID,
                        "clientSecret", TestProvider.CLIENT_SECRET + "\n", "rolesClaim", "realm.roles", "grants",
                        List.of(Map.of("role", "admins", "scopes", List.of("manage", "answer"), "everySubject", true),
                                Map.of("role", "staff", "scopes", List.of("answer")))));
        settings.putAll(changes);
        return settings;
    }

    private String jwt(Map<String, Object> claims) {
        return provider.jwt(with(claims, "aud", claims.getOrDefault("aud", audience)));
    }

    private TestClient bearer(Map<String, Object> claims) {
        return node.client().bearer(jwt(claims));
    }

    private void assertRefused(String token, String reason) {
        assertThat(node.client().bearer(token).get("/v1/keys").expectProblem(401, "unauthenticated")).contains(reason);
    }

    private TestResponse beginLogin() {
        return node.client().get("/sso/" + tenant.id() + "/login").expect(303);
    }

    private static TestResponse follow(String callback, TestResponse begun) {
        return withCookies(new TestClient(callback), begun).get("").expect(303);
    }

    private static void assertLoginFails(TestResponse back, String code) {
        assertThat(back.header("Location")).endsWith("/console#error=" + code);
        assertThat(back.headers().allValues("Set-Cookie")).noneMatch(cookie -> cookie.contains("session"));
    }

    private static TestClient withCookies(TestClient client, TestResponse from) {
        return client.header("Cookie", String.join("; ",
                from.headers().allValues("Set-Cookie").stream().map(cookie -> cookie.split(";", 2)[0]).toList()));
    }

    private static Map<String, Object> with(Map<String, Object> claims, String name, Object value) {
        var more = new HashMap<>(claims);
        more.put(name, value);
        return more;
    }
}
