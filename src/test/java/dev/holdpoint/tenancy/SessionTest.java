package dev.holdpoint.tenancy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SessionTest {

    private final TestNode node = TestNode.shared();
    private final TestTenant tenant = node.newTenant();

    @Test
    void aPastedKeySignsIn() {
        TestResponse session = signIn("apiKey", " " + tenant.apiKey() + "\r\n").expect(200);

        assertThat(session.header("Set-Cookie")).contains("HttpOnly", "SameSite=Lax").doesNotContain(tenant.apiKey());
        TestResponse me = browser(session).get("/v1/session").expect(200);
        assertThat(me.json()).isEqualTo(session.json());
        assertThat(me.text("/tenant/id")).isEqualTo(tenant.id().toString());
        assertThat(me.text("/name")).isEqualTo("admin");
        browser(session).get("/v1/keys").expect(200);
    }

    @Test
    void aChangeNeedsTheSessionsOwnCsrfToken() {
        TestResponse session = signIn("apiKey", tenant.apiKey());
        TestClient browser = browser(session);
        String anothers = signIn("apiKey", tenant.apiKey()).text("/csrfToken");

        browser.delete(tenant.instancePath()).expectProblem(403, "csrf");
        browser.delete("/v1/session").expectProblem(403, "csrf");
        browser.header("X-CSRF-Token", anothers).delete(tenant.instancePath()).expectProblem(403, "csrf");
        browser.header("X-CSRF-Token", session.text("/csrfToken")).delete(tenant.instancePath()).expect(204);
    }

    @Test
    void anotherSiteCanNeitherSignInNorUseTheCookie() {
        String chat = "https://chat.example.com";
        tenant.api().put(tenant.instancePath(), Map.of("allowedOrigins", List.of(chat))).expect(200);

        node.client().header("Origin", chat).post("/v1/session", Map.of("apiKey", tenant.apiKey())).expect(403);
        browser(signIn("apiKey", tenant.apiKey())).header("Origin", chat).get(tenant.instancePath()).expect(403);
    }

    @Test
    void aSessionEndsAtSignOutWithItsKeyOrAfterTwelveHours() {
        TestResponse key = tenant.api().post("/v1/keys", Map.of("name", "k", "scopes", List.of("answer")));
        TestResponse ofKey = signIn("apiKey", key.text("/apiKey"));
        TestResponse signedOut = signIn("apiKey", tenant.apiKey());
        TestResponse old = signIn("apiKey", tenant.apiKey());

        tenant.api().delete("/v1/keys/" + key.text("/id")).expect(204);
        browser(signedOut).header("X-CSRF-Token", signedOut.text("/csrfToken")).delete("/v1/session").expect(204);

        browser(ofKey).get("/v1/instances").expect(401);
        browser(signedOut).get("/v1/instances").expect(401);
        browser(old).get("/v1/instances").expect(200);
        node.clock().advance(Duration.ofHours(12));
        browser(old).get("/v1/session").expect(401);
    }

    @Test
    void aLinkSignsInOnceAndIsNoKey() {
        String link = tenant.api().post("/v1/console-links").expect(201).text("/url").split("#link=", 2)[1];
        node.client().bearer(link).get("/v1/instances").expect(401);

        List<CompletableFuture<TestResponse>> attempts = Stream
                .generate(() -> node.client().async(_ -> signIn("link", link))).limit(10).toList();

        assertThat(attempts.stream().map(attempt -> attempt.join().status())).containsOnly(200, 401)
                .containsOnlyOnce(200);
    }

    @Test
    void aSessionCannotRenewItself() {
        TestResponse session = signIn("apiKey", tenant.apiKey());

        browser(session).header("X-CSRF-Token", session.text("/csrfToken")).post("/v1/console-links")
                .expectProblem(403, "api_key_required");
    }

    private TestResponse signIn(String field, String secret) {
        return node.client().post("/v1/session", Map.of(field, secret));
    }

    private TestClient browser(TestResponse session) {
        return node.client().header("Cookie", session.header("Set-Cookie").split(";", 2)[0]);
    }
}
