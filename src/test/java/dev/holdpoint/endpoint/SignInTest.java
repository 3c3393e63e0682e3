package dev.holdpoint.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SignInTest extends OAuthScene {

    @Test
    void oneSignInResumesEveryWaitingCallOfThatSubjectOnly() {
        TestResponse first = call("whoami", "ada");
        TestResponse second = call("whoami", "ada");
        TestResponse bobs = call("whoami", "bob");
        assertThat(startPage(second)).isEqualTo(startPage(first)).isNotEqualTo(startPage(bobs));

        signIn(startPage(first), "ada");

        assertThat(List.of(account(ended(first)), account(ended(second)))).containsOnly("ada");
        assertThat(tenant.agent().get("/calls/" + bobs.text("/id")).text("/status")).isEqualTo("input_required");
        signIn(startPage(bobs), "bob");
        assertThat(account(ended(bobs))).isEqualTo("bob");
        assertThat(issuer.requests("/register")).hasSize(1);
        assertThat(issuer.requests("/authorize").getFirst().parameter("resource")).isEqualTo(server.url());
    }

    @Test
    void aCallThatWasStillBeingRefusedDuringTheSignInGoesOnToo() {
        Visit back = comingBack();
        issuer.route("/.well-known/oauth-authorization-server", _ -> {
            back.arrive();
            return Site.Response.of(200, issuer.metadata);
        });

        assertThat(account(call("whoami", "ada"))).isEqualTo("ada");
    }

    @Test
    void aCallFollowsItsServerToAnotherIssuerWithANewClient() {
        connect("ada");
        try (var other = new FakeIssuer()) {
            server.issuer = other;
            TestResponse call = call("whoami", "ada");

            signIn(startPage(call), "ada");

            assertThat(account(ended(call))).isEqualTo("ada");
            assertThat(other.requests("/register")).hasSize(1);
            assertThat(issuer.refreshes() + other.refreshes()).isZero();
        }
    }

    @Test
    void aForwardedStartPageTakesNobodyElsesProof() {
        String page = startPage(call("whoami", "ada"));

        new TestClient(page).post("", Map.of()).expect(401);
        Visit.prove(page, tenant.browserToken("bob"), true).expect(404);
        Visit.prove(page, node.newTenant().browserToken("ada"), true).expect(404);
        Visit.prove(page, tenant.agentKey(), true).expectProblem(403, "missing_scope");
        Visit.prove(page, tenant.apiKey(), false).expectProblem(403, "not_the_subject");
    }

    @Test
    void aForwardedAuthorizationUrlConnectsNothing() {
        Visit adas = Visit.begin(startPage(call("whoami", "ada")), tenant.browserToken("ada"));
        String bobsCookie = Visit.begin(startPage(call("whoami", "bob")), tenant.browserToken("bob")).cookie();

        Visit bobs = new Visit(bobsCookie, adas.url()).authorizeAs("bob");

        assertThat(bobs.arrive().expect(403).body()).contains("another browser");
        adas.to(bobs.url()).arrive().expect(400);
        assertThat(issuer.requests("/token")).isEmpty();
    }

    @Test
    void aCallbackWorksOnceAndNotLate() {
        Visit back = comingBack();
        var arrivals = IntStream.range(0, 6)
                .mapToObj(_ -> CompletableFuture.supplyAsync(back::arrive, Thread::startVirtualThread)).toList();
        assertThat(arrivals.stream().map(arrival -> arrival.join().status())).containsOnly(200, 400)
                .containsOnlyOnce(200);

        Visit late = comingBack();
        node.clock().advance(Duration.ofMinutes(16));
        late.arrive().expect(400);

        assertThat(issuer.requests("/token")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"&iss=https://other.example", "", "$0/", "$0&iss=https://other.example",
            "&iss=https://other.example&error=planted"})
    void aWrongOrMissingIssuerIsRefusedBeforeTheCodeIsSent(String iss) {
        Visit back = comingBack();

        TestResponse page = back.to(back.url().replaceFirst("&iss=.*", iss)).arrive().expect(424);

        assertThat(page.body()).contains("does not come from the authorization server").doesNotContain("planted");
        assertThat(issuer.requests("/token")).isEmpty();
    }

    @Test
    void aRefusalAtTheAuthorizationServerLeavesTheQuestionOpen() {
        TestResponse call = call("whoami", "ada");
        Visit back = Visit.begin(startPage(call), tenant.browserToken("ada")).authorizeAs("ada");

        assertThat(back.to(back.url().replaceFirst("code=[^&]*", "error=%3Cb%3Eno")).arrive().expect(424).body())
                .contains("did not grant access").doesNotContain("<b>");

        signIn(startPage(call), "ada");
        assertThat(account(ended(call))).isEqualTo("ada");
    }

    @Test
    void onlyManageConnectsTheSharedAccountWhichThenServesThoseWithoutTheirOwn() {
        connect("ada");
        TestResponse call = call("whoami", null);
        Visit.prove(startPage(call), tenant.browserToken("ada"), true).expect(403);
        Visit.prove(startPage(call), tenant.newKey("answer"), true).expect(403);

        Visit.begin(startPage(call), tenant.newKey("manage")).authorizeAs("team").arrive().expect(200);

        assertThat(Stream.of(ended(call), call("whoami", "bob"), call("whoami", "ada")).map(OAuthScene::account))
                .containsExactly("team", "team", "ada");
    }

    @Test
    void aSharedCredentialResolvesTheSignInsOfThoseItServesAndNoOthers() {
        connect("ada");
        issuer.refreshTokens.clear();
        node.clock().advance(FakeIssuer.LIFETIME);
        TestResponse adas = call("whoami", "ada").expect(202);
        TestResponse bobs = call("whoami", "bob").expect(202);
        issuer.accessTokens.put("given", new FakeIssuer.Account("team", "read"));

        files.put("/credential", Map.of("type", "bearer", "token", "given")).expect(200);

        assertThat(account(ended(bobs))).isEqualTo("team");
        assertThat(tenant.mcp().get("/input-requests/" + adas.text("/inputRequest/id")).text("/status"))
                .isEqualTo("pending");
    }

    @Test
    void aCallWhoseLinksAreFinishedGoesOnAfterASignIn() {
        try (var legacy = ScriptedServer.legacy()) {
            server.resource = legacy.url();
            files.put("", Map.of("url", legacy.url())).expect(200);
            files.put("/consent/*", Map.of("effect", "allow")).expect(200);
            legacy.once("tools/call", request -> request.respond(200, "application/json",
                    """
                            {"jsonrpc":"2.0","id":$id,"error":{"code":-32042,"message":"Connect first","data":{"elicitations":[
                             {"mode":"url","elicitationId":"e1","message":"Connect","url":"https://example.com/connect"}]}}}"""));
            legacy.once("tools/call",
                    request -> request.withHeader("WWW-Authenticate", server.challenge("invalid_token", "read"))
                            .respond(401));
            TestResponse call = call("act", "ada").expect(202);

            legacy.push("""
                    {"jsonrpc":"2.0","method":"notifications/elicitation/complete","params":{"elicitationId":"e1"}}""");
            JsonNode question = await().atMost(Duration.ofSeconds(30)).until(
                    () -> tenant.agent().get("/calls/" + call.text("/id")).at("/inputRequest/questions/0"),
                    asked -> asked.path("kind").asString("").equals("authorization"));
            signIn(question.path("url").asString(), "ada");

            assertThat(ended(call).text("/result/content/0/text")).isEqualTo("done");
            assertThat(legacy.effects()).hasSize(1);
        }
    }

    @Test
    void aChangedUrlEndsASignInThatIsUnderWay() {
        Visit back = comingBack();

        files.put("", Map.of("url", server.url() + "/v2")).expect(200);

        back.arrive().expect(400);
        assertThat(files.get("/credentials").at("/credentials")).isEmpty();
    }

    @Test
    void moreScopeIsAskedForAlongWithTheOld() {
        TestResponse first = call("whoami", "ada");
        signIn(startPage(first), "ada");

        TestResponse write = call("write", "ada");
        signIn(startPage(write), "ada");

        assertThat(account(ended(write))).isEqualTo("ada");
        assertThat(issuer.requests("/authorize").stream().map(request -> request.parameter("scope")))
                .containsExactly("read", "read write");
    }

    @Test
    void aScopeThatNeverHelpsIsAskedForOnce() {
        connect("ada");
        TestResponse call = call("forbidden", "ada");

        signIn(startPage(call), "ada");

        assertThat(ended(call).text("/error/code")).isEqualTo("insufficient_scope");
    }

    @Test
    void aPreRegisteredClientServesEachSubjectAndIsNeverShownToAnotherIssuer() {
        files.put("/credential", Map.of("type", "oauth", "clientId", "ours", "clientSecret", "hush")).expect(200);
        TestResponse call = call("whoami", "ada");
        signIn(startPage(call), "ada");
        assertThat(account(ended(call))).isEqualTo("ada");
        assertThat(issuer.requests("/token").getFirst().authorization()).isEqualTo("Basic b3VyczpodXNo");
        startPage(call("whoami", "bob"));

        try (var other = new FakeIssuer()) {
            server.issuer = other;
            assertThat(call("whoami", "eve").text("/error/message")).contains("Set the credential again");
            assertThat(other.requests("/token")).isEmpty();
        }
    }

    @Test
    void aTokenSetByTheTenantResumesTheCallAndIsNotReplacedByAnOldLink() {
        TestResponse call = call("whoami", "ada");
        issuer.accessTokens.put("given", new FakeIssuer.Account("service", "read"));

        files.put("/credential?subject=ada", Map.of("type", "bearer", "token", "given")).expect(200);

        assertThat(account(ended(call))).isEqualTo("service");
        Visit.prove(startPage(call), tenant.browserToken("ada"), true).expectProblem(409, "credential_exists");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            issuer,                           https://other.example, names another issuer
            code_challenge_methods_supported, '',                    PKCE
            registration_endpoint,            '',                    /sign-in/callback
            authorization_endpoint,           javascript:void(0),    not a plain http
            """)
    void whatCannotWorkFailsAtOnceWithARemedy(String field, String value, String cause) {
        issuer.metadata.put(field, value);

        TestResponse call = call("whoami", "ada").expect(200);

        assertThat(call.text("/status")).isEqualTo("failed");
        assertThat(call.text("/error/message")).contains(cause);
    }

    @Test
    void aServerWithoutOAuthNeedsACredentialFromTheTenant() {
        issuer.metadata.clear();

        assertThat(call("whoami", "ada").text("/error/code")).isEqualTo("credential_missing");
        assertThat(files.post("/sign-in").expectProblem(409, "credential_missing")).contains("bearer");
    }

    @Test
    void noTokenIsRequestedForAnotherResource() {
        server.resource = server.url() + "-other";
        assertThat(call("whoami", "ada").text("/error/message")).contains("another resource");
    }

    @Test
    void ourMetadataDocumentNamesItselfAndTheCallback() {
        TestResponse document = node.client().get("/sign-in/client.json").expect(200);

        assertThat(document.text("/client_id")).isEqualTo(node.url() + "/sign-in/client.json");
        assertThat(document.text("/redirect_uris/0")).isEqualTo(node.url() + "/sign-in/callback");
    }

    private Visit comingBack() {
        return Visit.begin(files.post("/sign-in?subject=ada").expect(200).text("/url"), tenant.browserToken("ada"))
                .authorizeAs("ada");
    }
}
