package dev.holdpoint.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.Received;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ScriptedServer.Trait;
import dev.holdpoint.testing.servers.ToolCall;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls that last longer than the token that they began with. */
class LongCallTest extends OAuthScene {

    private static final String AS_TASK = "{\"execution\":{\"taskSupport\":\"required\"}}";
    private static final String PING = "{\"id\":\"p\",\"method\":\"ping\"}";

    private ScriptedServer remote;

    @AfterEach
    void stopRemote() {
        remote.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", AS_TASK})
    void aHeldStreamIsResumedWithANewTokenWhichIsMaskedToo(String definition) {
        serve(ScriptedServer.legacy(Trait.RESUMABLE)).tool("tell", definition, call -> {
            call.ask(ToolCall.form("Sure?", "{\"type\":\"object\",\"properties\":{}}"));
            return ToolCall.text(String.join(",", issuer.accessTokens.keySet()));
        });
        TestResponse call = call("tell", "ada").expect(202);
        expireToken();

        remote.cutStreams();
        eventually(() -> remote.received().stream().anyMatch(this::hasLiveToken));

        assertThat(answer(call, "accept").expect(200).text("/call/result/content/0/text")).isEqualTo("[redacted]");
        assertThat(remote.calls()).hasSize(1);
    }

    @Test
    void aLongToolsResultIsFetchedWithANewTokenEvenIfTheOldOneEndedEarly() {
        serve(ScriptedServer.legacy(Trait.RESUMABLE));
        TestResponse call = startWorking("slow");
        eventually(() -> !tenant.agent().get("/calls/" + call.text("/id")).at("/progress").isMissingNode());
        node.clock().advance(FakeIssuer.LIFETIME.dividedBy(2));
        issuer.accessTokens.clear();

        remote.cutStreams();
        remote.finishSlowCalls();

        assertThat(ended(call).text("/status")).isEqualTo("completed");
    }

    @Test
    void theStandingStreamComesBackOnceThereIsATokenAndItsPingsAreAnswered() {
        serve(ScriptedServer.legacy());
        call("links", "ada").expect(202);
        expireToken();
        issuer.down = true;

        remote.cutStreams();
        eventually(() -> issuer.refreshes() > 0);
        issuer.down = false;
        eventually(remote::hasListeners);
        expireToken();
        remote.push(PING);

        eventually(() -> remote.received("response").stream().anyMatch(this::hasLiveToken));
    }

    @Test
    void aServerThatRefusesEveryTokenDoesNotGetARefreshForEachRequest() {
        serve(ScriptedServer.legacy()).always("response", reply -> reply.respond(401));
        call("links", "ada").expect(202);
        eventually(remote::hasListeners);
        node.clock().advance(FakeIssuer.LIFETIME);

        for (int i = 0; i < 3; i++) {
            remote.push(PING);
        }

        eventually(() -> remote.received("response").size() >= 4);
        assertThat(issuer.refreshes()).isOne();
    }

    @Test
    void aHeldCallNeverFallsBackToTheSharedCredential() {
        serve(ScriptedServer.legacy(Trait.RESUMABLE));
        TestResponse call = call("confirm", "ada").expect(202);
        files.put("/credential", Map.of("type", "bearer", "token", "shared-token")).expect(200);
        files.delete("/credential?subject=ada").expect(204);
        expireToken();

        remote.cutStreams();

        eventually(() -> tenant.agent().get("/calls/" + call.text("/id")).at("/inputRequest/needsRerun").asBoolean());
        assertThat(remote.received()).noneMatch(sent -> "Bearer shared-token".equals(sent.header("Authorization")));
    }

    @ParameterizedTest
    @CsvSource({"false, confirm, DELETE", "false, task, tasks/cancel", "true, task, tasks/cancel"})
    void aReleaseGetsANewToken(boolean modern, String tool, String release) {
        serve(modern ? ScriptedServer.modern() : ScriptedServer.legacy());
        TestResponse call = call(tool, "ada").expect(202);
        expireToken();

        answer(call, "cancel").expect(200);

        eventually(() -> remote.received(release).stream().anyMatch(this::hasLiveToken));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSignInDoesNotUseUpATasksTime(boolean modern) {
        var finish = new CompletableFuture<Void>();
        serve(modern ? ScriptedServer.modern() : ScriptedServer.legacy()).tool("long", AS_TASK, _ -> {
            finish.join();
            return ToolCall.text("done");
        });
        TestResponse call = startWorking("long");
        eventually(() -> !remote.received("tasks/get").isEmpty());
        issuer.refreshTokens.clear();
        issuer.accessTokens.clear();
        eventually(() -> tenant.agent().get("/calls/" + call.text("/id")).text("/status").equals("input_required"));
        node.clock().advance(Duration.ofMinutes(6));
        int polls = remote.received("tasks/get").size();

        connect("ada");
        eventually(() -> remote.received("tasks/get").size() > polls + 1 || !remote.received("tasks/cancel").isEmpty());
        finish.complete(null);

        assertThat(ended(call).text("/status")).isEqualTo("completed");
    }

    private ScriptedServer serve(ScriptedServer scripted) {
        remote = scripted.requireBearer(issuer.accessTokens.keySet(), server.challenge("invalid_token", "read"));
        server.resource = remote.url();
        files.put("", Map.of("url", remote.url())).expect(200);
        files.put("/consent/*", Map.of("effect", "allow")).expect(200);
        connect("ada");
        return remote;
    }

    private TestResponse startWorking(String tool) {
        return tenant.agent().post("/calls?wait=0", Map.of("endpoint", "files", "tool", tool, "subject", "ada"))
                .expect(202);
    }

    private void expireToken() {
        node.clock().advance(FakeIssuer.LIFETIME);
        issuer.accessTokens.clear();
    }

    private boolean hasLiveToken(Received request) {
        return issuer.accessTokens.containsKey(String.valueOf(request.header("Authorization")).replace("Bearer ", ""));
    }
}
