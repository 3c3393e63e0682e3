package dev.holdpoint.tenancy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class BrowserTokensTest {

    private static final String CHAT = "https://chat.example.com";

    private final TestNode node = TestNode.shared();
    private final TestTenant tenant = node.newTenant();

    @Test
    void aTokenReachesOnlyTheInboxOfItsInstance() {
        tenant.api().put("/v1/instances/other", Map.of()).expect(201);
        String token = tenant.browserToken("ada");
        TestClient browser = node.client().bearer(token);

        assertThat(isAdmitted(tenant.mcp(token))).isTrue();
        browser.get("/v1/instances/other/mcp/input-requests").expect(404);
        for (String path : List.of("/v1/instances", "/v1/%6beys", "/mcp/assistant",
                "/v1/instances/assistant/mcp/calls")) {
            browser.get(path).expectProblem(403, "missing_scope");
        }
        tenant.mcp(token).post("/browser-tokens", Map.of("subject", "bob")).expect(403);
        browser.post("/v1/console-links").expect(403);
        node.client().post("/v1/session", Map.of("apiKey", token)).expectProblem(401, "invalid_key");
    }

    @Test
    void thereIsNoTokenWithoutASubjectOrForAnAgent() {
        assertThat(tenant.mcp().post("/browser-tokens", Map.of()).expectProblem(400, "invalid_request"))
                .contains("'subject' is required");
        tenant.agent().post("/browser-tokens", Map.of("subject", "ada")).expect(403);
    }

    @Test
    void aBoundKeyMakesAndSeesTokensOfItsOwnSubjectOnly() {
        String bobs = tenant.mcp().post("/browser-tokens", Map.of("subject", "bob")).text("/id");
        TestClient ada = tenant.mcp(tenant.newKeyFor("ada", "answer"));

        ada.post("/browser-tokens", Map.of("subject", "bob")).expect(201);

        assertThat(ada.get("/browser-tokens").at("/tokens").findValuesAsString("subject")).containsExactly("ada");
        ada.delete("/browser-tokens/" + bobs).expect(404);
    }

    @Test
    void aTokenEndsWithItsTimeItsKeyOrItsRevocation() {
        TestResponse key = tenant.api().post("/v1/keys", Map.of("name", "chat", "scopes", List.of("answer")));
        String ofKey = tenant.mcp(key.text("/apiKey")).post("/browser-tokens", Map.of("subject", "ada")).text("/token");
        String brief = tenant.mcp().post("/browser-tokens", Map.of("subject", "ada", "ttlSeconds", 60)).text("/token");
        TestResponse revoked = tenant.mcp().post("/browser-tokens", Map.of("subject", "ada"));
        String lasting = tenant.browserToken("ada");

        tenant.api().delete("/v1/keys/" + key.text("/id")).expect(204);
        tenant.mcp().delete("/browser-tokens/" + revoked.text("/id")).expect(204);
        node.clock().advance(Duration.ofSeconds(60));

        assertThat(List.of(ofKey, brief, revoked.text("/token"))).noneMatch(token -> isAdmitted(tenant.mcp(token)));
        assertThat(isAdmitted(tenant.mcp(lasting))).isTrue();
    }

    @Test
    void onlyAPageOnAnAllowedOriginIsServed() {
        tenant.api().put(tenant.instancePath(), Map.of("allowedOrigins", List.of("https://Chat.Example.com:443/")));
        TestClient page = tenant.api().header("Origin", CHAT);

        TestResponse allowed = page.get(tenant.instancePath()).expect(200);
        assertThat(allowed.header("Access-Control-Allow-Origin")).isEqualTo(CHAT);
        assertThat(allowed.header("Access-Control-Expose-Headers")).contains("ETag");
        assertThat(allowed.header("Access-Control-Allow-Credentials")).isNull();

        page.header("Origin", "https://other.example.com").delete(tenant.instancePath())
                .expectProblem(403, "origin_not_allowed");
        page.bearer(node.newTenant().apiKey()).get(tenant.instancePath()).expectProblem(403, "origin_not_allowed");
        page.get("/v1/keys").expectProblem(403, "origin_not_allowed");
        page.header("Origin", node.url()).get(tenant.instancePath()).expect(200);
    }

    @Test
    void aPageCanReadThatItsTokenHasExpired() {
        TestClient page = tenant.mcp("hpb_gone").header("Origin", CHAT);

        TestResponse preflight = page.header("Access-Control-Request-Method", "GET")
                .header("Access-Control-Request-Headers", "authorization,if-none-match")
                .send("OPTIONS", "/input-requests", null).expect(204);

        assertThat(preflight.header("Access-Control-Allow-Headers")).isEqualTo("authorization,if-none-match");
        assertThat(page.get("/input-requests").expect(401).header("Access-Control-Allow-Origin")).isEqualTo(CHAT);
    }

    /** Whoever is let in learns that there is no such request. */
    private static boolean isAdmitted(TestClient client) {
        int status = client.get("/input-requests/" + new UUID(0, 0)).status();
        assertThat(status).isIn(401, 404);
        return status == 404;
    }
}
