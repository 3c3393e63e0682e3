package dev.holdpoint.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

class RenewalTest extends OAuthScene {

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @Test
    void twoNodesResumeTwentyCallsOnOneRefresh() {
        connect("ada");
        try (TestNode peer = node.startPeer()) {
            List<TestResponse> calls = IntStream.range(0, 20).mapToObj(_ -> call("ask", "ada").expect(202)).toList();
            // The peer has served this tenant, so that its answers are not late for being its first.
            accept(tenant.on(peer), call("ask", "ada")).expect(200);
            node.clock().advance(FakeIssuer.LIFETIME);
            // A slow refresh, so that the other answers arrive while it is under way.
            issuer.beforeRefresh = () -> LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());

            var answers = IntStream.range(0, calls.size()).mapToObj(i -> CompletableFuture.supplyAsync(
                    () -> accept(i % 2 == 0 ? tenant : tenant.on(peer), calls.get(i)), Thread::startVirtualThread))
                    .toList();

            assertThat(answers.stream().map(answer -> answer.join().text("/call/result/content/0/text"))).hasSize(20)
                    .containsOnly("ada");
            assertThat(issuer.refreshes()).isOne();
        }
    }

    @Test
    void eachRefreshUsesTheRotatedToken() {
        connect("ada");
        for (int round = 1; round <= 2; round++) {
            node.clock().advance(FakeIssuer.LIFETIME);
            assertThat(account(call("whoami", "ada"))).isEqualTo("ada");
            assertThat(issuer.refreshes()).isEqualTo(round);
        }
    }

    @Test
    void aRotatedTokenOutlastsWritesThatFail() {
        connect("ada");
        // A sequence counts the tries, since it is not rolled back with them.
        node.jdbc().sql("""
                create sequence token_writes;
                create function refuse_token() returns trigger language plpgsql as $$
                begin
                    if nextval('token_writes') <= 2 then raise read_only_sql_transaction; end if;
                    return new;
                end $$;
                create trigger refuse_token before update of sealed on credential
                    for each row when (new.id = '%s') execute function refuse_token()"""
                .formatted(files.get("/credential?subject=ada").text("/id"))).update();
        try {
            for (int round = 1; round <= 2; round++) {
                node.clock().advance(FakeIssuer.LIFETIME);
                assertThat(account(call("whoami", "ada"))).isEqualTo("ada");
                assertThat(issuer.refreshes()).isEqualTo(round);
            }
        } finally {
            node.jdbc().sql("drop function refuse_token cascade; drop sequence token_writes").update();
        }
    }

    @Test
    void aTokenThatTheServerRejectsIsRefreshedWithNobodyAsked() {
        connect("ada");
        call("whoami", "ada").expect(200);
        issuer.accessTokens.clear();

        assertThat(account(call("whoami", "ada"))).isEqualTo("ada");
        assertThat(issuer.refreshes()).isOne();
    }

    @Test
    void afterAFailedRefreshTheAnswerWaitsForANewSignIn() {
        connect("ada");
        TestResponse call = call("ask", "ada");
        issuer.refreshTokens.clear();
        node.clock().advance(FakeIssuer.LIFETIME);

        TestResponse refused = accept(tenant, call);
        refused.expectProblem(409, "authorization_required");
        accept(tenant, call).expect(409);
        assertThat(issuer.refreshes()).isOne();
        assertThat(files.get("/credential?subject=ada").text("/oauth/connected")).isEqualTo("false");

        signIn(refused.text("/url"), "ada");
        assertThat(accept(tenant, call).text("/call/result/content/0/text")).isEqualTo("ada");
    }

    @Test
    void anOutageOfTheAuthorizationServerDoesNotCostTheGrant() {
        connect("ada");
        TestResponse call = call("ask", "ada");
        node.clock().advance(FakeIssuer.LIFETIME);
        issuer.down = true;
        accept(tenant, call).expectProblem(409, "authorization_required");

        issuer.down = false;

        assertThat(accept(tenant, call).text("/call/status")).isEqualTo("completed");
    }

    @Test
    void aCredentialReplacedDuringARefreshStaysAsReplaced() {
        connect("ada");
        issuer.accessTokens.put("given", new FakeIssuer.Account("service", "read"));
        issuer.beforeRefresh = () -> files.put("/credential?subject=ada", Map.of("type", "bearer", "token", "given"));
        node.clock().advance(FakeIssuer.LIFETIME);

        assertThat(account(call("whoami", "ada"))).isEqualTo("service");
    }

    @Test
    void theTurnOfANodeThatDiedIsTakenOver() {
        connect("ada");
        node.jdbc().sql("update credential set renewal_until = now() + interval '300 ms' where id = ?::uuid")
                .param(files.get("/credential?subject=ada").text("/id")).update();
        node.clock().advance(FakeIssuer.LIFETIME);

        assertThat(account(call("whoami", "ada"))).isEqualTo("ada");
    }

    @Test
    void clientCredentialsNeedNobodyAndWidenByThemselves() {
        files.put("/credential", Map.of("type", "oauth", "grant", "client_credentials", "clientId", "ours",
                "clientSecret", "hush")).expect(200);

        assertThat(account(call("whoami", "ada"))).isEqualTo("machine");
        assertThat(account(call("write", null))).isEqualTo("machine");
        node.clock().advance(FakeIssuer.LIFETIME);
        assertThat(account(call("write", "bob"))).isEqualTo("machine");

        assertThat(issuer.requests("/token").stream().map(request -> request.parameter("scope")))
                .containsExactly(null, "write", "write");
        assertThat(issuer.requests("/authorize")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/mcp/endpoints/files/credential?subject=ada", "/mcp/endpoints/files", ""})
    void deletingRevokesTheRefreshToken(String path) {
        connect("ada");

        tenant.api().delete(tenant.instancePath() + path).expect(204);

        await().atMost(PATIENCE).until(() -> !issuer.requests("/revoke").isEmpty());
        Site.Request revocation = issuer.requests("/revoke").getFirst();
        assertThat(issuer.refreshTokens).containsKey(revocation.parameter("token"));
        assertThat(revocation.authorization()).startsWith("Basic ");
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void noCodeTokenSecretOrUrlIsInATableOrTheLog(CapturedOutput output) {
        LoggingSystem logging = node.bean(LoggingSystem.class);
        // The test's own servers log what they are sent.
        logging.setLogLevel("com.sun.net.httpserver", LogLevel.INFO);
        logging.setLogLevel("jdk.internal.httpclient", LogLevel.INFO);
        logging.setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.DEBUG);
        try {
            files.put("", Map.of("url", server.url() + "?key=hush-url")).expect(200);
            connect("ada");
            node.clock().advance(FakeIssuer.LIFETIME);
            files.get("/tools?subject=ada").expect(200);
            Visit.begin(startPage(call("whoami", "bob")), tenant.browserToken("bob"));
        } finally {
            logging.setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.INFO);
        }

        assertThat(issuer.refreshes()).isOne();
        assertThat(node.database().tablesHolding(tenant.id().toString())).contains("endpoint");
        for (String secret : List.of("hush-", server.url(), issuer.origin() + "/token")) {
            assertThat(node.database().tablesHolding(secret)).isEmpty();
            assertThat(output.getAll()).contains("DEBUG").doesNotContain(secret);
        }
    }

    private static TestResponse accept(TestTenant through, TestResponse call) {
        return through.mcp().post("/input-requests/" + call.text("/inputRequest/id"), Map.of("action", "accept"));
    }
}
