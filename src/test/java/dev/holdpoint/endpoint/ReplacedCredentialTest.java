package dev.holdpoint.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestResponse;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A paused call's credential is replaced by one that has no token yet. */
class ReplacedCredentialTest extends OAuthScene {

    private static final Map<String, String> UNCONNECTED = Map.of("type", "oauth");
    private static final Map<String, String> MACHINE = Map.of("type", "oauth", "grant", "client_credentials",
            "clientId", "ours", "clientSecret", "hush");

    @BeforeEach
    void serveAnonymousCallersToo() {
        issuer.accessTokens.put("", new FakeIssuer.Account("anonymous", "read"));
    }

    @AfterEach
    void noCallWentOutBare() {
        assertThat(server.requests("/mcp")).filteredOn(request -> request.body().contains("tools/call")).isNotEmpty()
                .allMatch(request -> request.authorization() != null);
    }

    @Test
    void theAnswerWaitsForTheSubjectsSignIn() {
        TestResponse call = adasPausedCall();
        files.put("/credential?subject=ada", UNCONNECTED).expect(200);

        signIn(startPageOfAnswer(call), "ada");

        assertThat(accountOfAnswer(call)).isEqualTo("ada");
    }

    @Test
    void theAnswerWaitsForTheSharedSignInAndTakesNoOtherAccount() {
        issuer.accessTokens.put("given", new FakeIssuer.Account("service", "read"));
        files.put("/credential", Map.of("type", "bearer", "token", "given")).expect(200);
        TestResponse call = call("ask", "ada").expect(202);
        files.put("/credential", UNCONNECTED).expect(200);
        startPageOfAnswer(call);
        connect("ada");

        Visit.begin(startPageOfAnswer(call), tenant.newKey("manage")).authorizeAs("team").arrive().expect(200);

        assertThat(accountOfAnswer(call)).isEqualTo("team");
    }

    @Test
    void theAnswerWaitsAlsoIfThatHappensDuringItsRefresh() {
        TestResponse call = adasPausedCall();
        issuer.beforeRefresh = () -> files.put("/credential?subject=ada", UNCONNECTED);
        node.clock().advance(FakeIssuer.LIFETIME);

        signIn(startPageOfAnswer(call), "ada");

        assertThat(accountOfAnswer(call)).isEqualTo("ada");
    }

    @Test
    void clientCredentialsSetDuringItsRefreshServeTheNextAnswer() {
        TestResponse call = adasPausedCall();
        issuer.beforeRefresh = () -> files.put("/credential?subject=ada", MACHINE);
        node.clock().advance(FakeIssuer.LIFETIME);

        assertThat(answer(call, "accept").body()).contains("Try again");

        assertThat(accountOfAnswer(call)).isEqualTo("machine");
    }

    @Test
    void theAnswerWaitsWhileClientCredentialsGiveNoToken() {
        TestResponse call = adasPausedCall();
        files.put("/credential?subject=ada", MACHINE).expect(200);
        issuer.route("/.well-known/oauth-authorization-server", _ -> Site.Response.of(503, Map.of()));
        assertThat(answer(call, "accept").body()).contains("could not be read");

        issuer.route("/.well-known/oauth-authorization-server", _ -> Site.Response.of(200, issuer.metadata));

        assertThat(accountOfAnswer(call)).isEqualTo("machine");
    }

    private TestResponse adasPausedCall() {
        connect("ada");
        return call("ask", "ada").expect(202);
    }

    private String startPageOfAnswer(TestResponse call) {
        TestResponse refused = answer(call, "accept");
        refused.expectProblem(409, "authorization_required");
        return refused.text("/url");
    }

    private String accountOfAnswer(TestResponse call) {
        return answer(call, "accept").expect(200).text("/call/result/content/0/text");
    }
}
