package dev.holdpoint.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import java.net.URI;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Error -32042: links to visit, and then one retry. */
class LinksTest extends Bench {

    private static final String LINK = """
            {"mode":"url","message":"Connect","url":"https://example.com/%1$s","elicitationId":"%1$s"}""";

    @BeforeEach
    void serve() {
        server = ScriptedServer.legacy();
    }

    @Test
    void theCallIsSentOnceMoreOnTheSameSession() {
        Running call = call("links");
        Outcome.Asked asked = call.asked();
        assertThat(asked.asks())
                .containsExactly(new Ask.Url("link1", "Connect", URI.create("https://example.com/connect"), false));
        assertThat(asked.continuation().takesDecline()).isFalse();
        call.exchange.answered();
        call.ended();

        assertThat(answer(asked, YES, false).text()).isEqualTo("done");
        assertThat(server.calls()).hasSize(2).extracting(sent -> sent.header(Mcp.SESSION_HEADER))
                .containsOnly(server.calls().getFirst().header(Mcp.SESSION_HEADER));
    }

    @Test
    void theRetryOutlivesItsSession() {
        Outcome.Asked asked = call("links").asked();
        server.forget();
        assertThat(answer(asked, YES, false).text()).isEqualTo("done");
    }

    @Test
    void aSecondErrorIsTheCallsOwn() {
        requireLinks(LINK.formatted("a"));
        Running call = call("act");
        Outcome.Asked asked = call.asked();
        call.exchange.abort();

        assertThat(answer(asked, YES, false).next(Outcome.Failed.class).fault().remote().get("code").asInt())
                .isEqualTo(-32042);
        assertThat(server.calls()).hasSize(2);
    }

    @Test
    void completionsCountWhenAllHaveComeOnTheCallsOwnSession() {
        requireLinks(LINK.formatted("a") + "," + LINK.formatted("b"));
        Running call = call("act");
        assertThat(call.asked().asks()).hasSize(2);

        complete("a");
        complete("unknown");
        // The refusal of this ask shows that all before it have been read.
        server.push("{\"id\":1,\"method\":\"elicitation/create\"}");
        eventually(() -> !server.received("response").isEmpty());
        assertThat(call.linksCompleted).hasValue(0);

        complete("b");
        assertThat(call.ended().linksCompleted).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 403})
    void aCompletionCountsAfterTheCallsOwnTimersHaveRunOut(int status) throws InterruptedException {
        server.once("tools/call", request -> request.respond(status, "application/json", """
                {"jsonrpc":"2.0","id":$id,"error":{"code":-32042,"message":"m","data":{"elicitations":[%s]}}}"""
                .formatted(LINK.formatted("a"))));
        Running call = call("act");
        call.asked();

        Thread.sleep(HeldCall.CHECKPOINT_AFTER.plusMillis(200));
        complete("a");

        assertThat(call.ended().linksCompleted).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"mode\":\"url\",\"message\":\"m\",\"url\":\"https://example.com\"}",
            "{\"mode\":\"form\",\"message\":\"m\",\"requestedSchema\":{},\"elicitationId\":\"a\"}",
            "{\"mode\":\"url\",\"message\":\"m\",\"url\":\"file:///x\",\"elicitationId\":\"a\"}"})
    void anEntryThatIsNoLinkLeavesTheErrorUnchanged(String entry) {
        requireLinks(entry);
        assertThat(call("act").next(Outcome.Failed.class).fault().remote().get("data"))
                .isEqualTo(json("{\"elicitations\":[" + entry + "]}"));
    }

    @Test
    void onAnotherRevisionTheErrorPassesThrough() {
        server.switchTo(Revision.V2025_06_18);
        assertThat(call("links").next(Outcome.Failed.class).fault().code()).isEqualTo("remote_error");
    }

    private void requireLinks(String entries) {
        server.tool("act", _ -> {
            throw new ToolCall.Refusal(-32042, "Connect first", json("{\"elicitations\":[" + entries + "]}"));
        });
    }

    private void complete(String id) {
        server.push(
                "{\"method\":\"notifications/elicitation/complete\",\"params\":{\"elicitationId\":\"" + id + "\"}}");
    }
}
