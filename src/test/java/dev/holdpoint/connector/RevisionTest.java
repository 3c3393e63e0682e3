package dev.holdpoint.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Finding out which revision a server speaks, and what to declare to it. */
class RevisionTest extends Bench {

    @ParameterizedTest
    @EnumSource
    void findsTheServersRevision(Revision revision) {
        server = ScriptedServer.speaking(revision);
        ServerProfile.Known profile = (ServerProfile.Known) connector.profile(target());

        assertThat(profile.revision()).isEqualTo(revision);
        assertThat(profile.serverInfo().get("name").asString()).isEqualTo("scripted");
        assertThat(call("act").text()).isEqualTo("done");
        assertThat(server.calls().getFirst().header(Mcp.VERSION_HEADER)).isEqualTo(revision.id());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            400 | {"jsonrpc":"2.0","id":null,"error":{"code":-32000,"message":"Server not initialized"}}
            400 | {"jsonrpc":"2.0","id":"server-error","error":{"code":-32600,"message":"Missing session ID"}}
            200 | {"jsonrpc":"2.0","id":$id,"error":{"code":-32601,"message":"Method not found"}}
            200 | {"jsonrpc":"2.0","id":$id,"result":{}}
            400 | {"jsonrpc":"2.0","id":$id,"error":{"code":-32022,"message":"","data":{"supported":["2025-11-25"]}}}
            404 | <html>
            """)
    void probesOnceAndNeverWithACall(int status, String refusal) {
        server = ScriptedServer.legacy().always("server/discover",
                probe -> probe.withHeader(Mcp.SESSION_HEADER, "stray").respond(status, "application/json", refusal));
        call("act").text();
        call("act").text();

        assertThat(methods()).containsExactly("server/discover", "initialize", "notifications/initialized", "GET",
                "tools/call", "tools/call");
        assertThat(server.received()).noneMatch(request -> "stray".equals(request.header(Mcp.SESSION_HEADER)));
    }

    @ParameterizedTest
    @ValueSource(ints = {401, 403, 429, 502, 503})
    void aRefusalThatSaysNothingOfTheRevisionIsNotRemembered(int status) {
        server = ScriptedServer.speaking(Revision.V2025_11_25, Revision.V2026_07_28)
                .once("server/discover", probe -> probe.respond(status));
        Class<? extends Outcome> expected = status == 401 ? Outcome.Unauthorized.class : Outcome.NotSent.class;
        call("act").next(expected);
        call("act").text();

        assertThat(methods()).containsExactly("server/discover", "server/discover", "tools/call");
    }

    @Test
    void aServerThatFailsOnAnUnknownMethodIsStillReached() {
        server = ScriptedServer.legacy().always("server/discover", probe -> probe.respond(500));
        assertThat(call("act").text()).isEqualTo("done");
    }

    @Test
    void probesAgainWhenTheServerHasChangedEra() {
        server = ScriptedServer.legacy();
        for (Revision revision : List.of(Revision.V2025_11_25, Revision.V2026_07_28, Revision.V2025_06_18)) {
            server.forget();
            server.switchTo(revision);
            assertThat(call("act").text()).isEqualTo("done");
            assertThat(server.calls().getLast().header(Mcp.VERSION_HEADER)).isEqualTo(revision.id());
        }
        assertThat(server.effects()).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({"V2026_07_28,V2025_11_25", "V2025_11_25,V2026_07_28", "V2025_06_18,V2025_11_25"})
    void aPinThatTheServerLacksNamesTheSetting(Revision spoken, Revision pinned) {
        server = ScriptedServer.speaking(spoken);
        pin = pinned;
        Fault fault = call("act").next(Outcome.NotSent.class).fault();

        assertThat(fault.code()).isEqualTo("unsupported_protocol");
        assertThat(fault.message()).contains(pinned.id(), "protocolVersion");
        assertThat(server.effects()).isEmpty();
    }

    @Test
    void refusesAServerFromTheFuture() {
        server = ScriptedServer.modern().always("server/discover", probe -> probe.respond(400, "application/json", """
                {"id":$id,"error":{"code":-32022,"message":"","data":{"supported":["2099-01-01"]}}}"""));
        assertThat(call("act").next(Outcome.NotSent.class).fault().code()).isEqualTo("unsupported_protocol");
    }

    @Test
    void declaresBareElicitationToAServerThatCannotReadItsModes() {
        server = ScriptedServer.speaking(Revision.V2025_06_18)
                .once("initialize", request -> request.error(500, -32603, "Unrecognized field \"form\""));
        call("act").text();
        subject = "grace";
        call("act").text();

        assertThat(server.received("initialize")).extracting(r -> r.params().at("/capabilities/elicitation").toString())
                .containsExactly("{\"form\":{},\"url\":{}}", "{}", "{}");
    }

    @Test
    void listsAndCallsWithTheSameCapabilities() {
        server = ScriptedServer.modern();
        connector.request(target(), "tools/list", Json.object());
        call("act").text();

        assertThat(server.received()).extracting(r -> r.params().get(Mcp.META).get(Mcp.CLIENT_CAPABILITIES)).hasSize(3)
                .containsOnly(json("""
                        {"elicitation":{"form":{},"url":{}},"extensions":{"io.modelcontextprotocol/tasks":{}}}"""));
    }
}
