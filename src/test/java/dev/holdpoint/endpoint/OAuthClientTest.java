package dev.holdpoint.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which client Holdpoint is, to which issuer, and how it proves that. */
class OAuthClientTest extends OAuthScene {

    private static final Map<String, String> OURS = Map.of("type", "oauth", "clientId", "ours", "clientSecret", "hush");

    @BeforeEach
    void offerBothMethods() {
        issuer.metadata.put("token_endpoint_auth_methods_supported",
                List.of("client_secret_basic", "client_secret_post"));
    }

    @Test
    void aRegisteredClientProvesItselfInTheForm() {
        connect("ada");

        assertThat(issuer.requests("/register").getFirst().json().path("token_endpoint_auth_method").asString())
                .isEqualTo("client_secret_post");
        assertThat(issuer.requests("/token")).singleElement().matches(OAuthClientTest::provesInTheForm);
    }

    @Test
    void aPreRegisteredClientTriesBasicAloneFirst() {
        files.put("/credential", OURS).expect(200);

        connect("ada");

        assertThat(issuer.requests("/token")).singleElement()
                .matches(request -> request.authorization() != null && !request.body().contains("client_"));
    }

    @Test
    void aPreRegisteredClientThatIsRefusedWithBasicUsesTheForm() {
        issuer.knowsClient = OAuthClientTest::provesInTheForm;
        files.put("/credential", OURS).expect(200);
        files.put("/credential?subject=job", with(OURS, "grant", "client_credentials")).expect(200);

        connect("ada");
        node.clock().advance(FakeIssuer.LIFETIME);

        assertThat(account(call("whoami", "ada"))).isEqualTo("ada");
        assertThat(account(call("whoami", "job"))).isEqualTo("machine");
    }

    @Test
    void aClientThatTheIssuerHasForgottenIsRegisteredAnew() {
        connect("ada");
        issuer.knowsClient = _ -> false;
        node.clock().advance(FakeIssuer.LIFETIME);
        TestResponse call = call("whoami", "ada");
        issuer.knowsClient = _ -> true;

        signIn(startPage(call), "ada");

        assertThat(issuer.requests("/register")).hasSize(2);
    }

    @Test
    void settingASharedOAuthCredentialRegistersAnewAndKeepsTheGrantsOfSubjects() {
        connect("ada");

        files.put("/credential", Map.of("type", "oauth")).expect(200);
        connect("bob");
        node.clock().advance(FakeIssuer.LIFETIME);

        assertThat(issuer.requests("/register")).hasSize(2);
        assertThat(account(call("whoami", "ada"))).isEqualTo("ada");
    }

    @ParameterizedTest
    @CsvSource({"/,", "/,''", "/,/", "'',/"})
    void withoutResourceMetadataTheOriginIsTheIssuerInEitherSpelling(String published, String bound) {
        issueAtTheServer(server.origin() + published);
        files.put("/credential", bound == null ? OURS : with(OURS, "issuer", server.origin() + bound)).expect(200);

        connect("ada");
        issuer.accessTokens.clear();

        assertThat(account(call("whoami", "ada"))).isEqualTo("ada");
    }

    @ParameterizedTest
    @ValueSource(strings = {"//", "/tenant"})
    void withoutResourceMetadataNoOtherIssuerIsTrusted(String path) {
        issueAtTheServer(server.origin() + path);

        assertThat(call("whoami", "ada").text("/error/message")).contains("names another issuer");
    }

    @Test
    void anIssuerThatResourceMetadataNamesMustBeSpelledTheSame() {
        issuer.metadata.put("issuer", issuer.origin() + "/");

        assertThat(call("whoami", "ada").text("/error/message")).contains("names another issuer");
    }

    private void issueAtTheServer(String name) {
        issuer.metadata.put("issuer", name);
        server.route("/.well-known/oauth-protected-resource/mcp", _ -> Site.Response.of(404, Map.of()));
        server.route("/.well-known/oauth-authorization-server", _ -> Site.Response.of(200, issuer.metadata));
    }

    private static boolean provesInTheForm(Site.Request request) {
        return request.authorization() == null && request.parameter("client_id") != null
                && request.parameter("client_secret") != null;
    }

    private static Map<String, String> with(Map<String, String> credential, String field, String value) {
        var more = new HashMap<>(credential);
        more.put(field, value);
        return more;
    }
}
