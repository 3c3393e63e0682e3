package dev.holdpoint.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.testing.servers.Received;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Multi round-trip requests, and the headers of revision 2026-07-28. */
class RoundsTest extends Bench {

    private static final String ASK = """
            {"method":"elicitation/create","params":{"message":"Sure?","requestedSchema":{}}}""";

    @BeforeEach
    void serve() {
        server = ScriptedServer.modern();
    }

    @Test
    void eachRetryIsTheOriginalParamsAndThatRoundAlone() {
        round("\"requestState\":\"\",\"inputRequests\":{\"__main__:r\":" + ASK + "}");
        round("\"inputRequests\":{\"other\":" + ASK + "}");
        Running last = answerNext(answerNext(call("act"), YES), NO);

        assertThat(last.text()).isEqualTo("done");
        assertThat(last.sent).hasValue(1);
        assertThat(server.calls()).extracting(Received::id).doesNotHaveDuplicates();
        assertThat(server.calls()).<JsonNode>extracting(call -> ((ObjectNode) call.params()).without(Mcp.META))
                .containsExactly(
                        json("""
                                {"name":"act","arguments":{"amount":40}}"""),
                        json("""
                                {"name":"act","arguments":{"amount":40},"requestState":"",
                                 "inputResponses":{"__main__:r":{"action":"accept","content":{"reason":"ok"}}}}"""),
                        json("""
                                {"name":"act","arguments":{"amount":40},"inputResponses":{"other":{"action":"decline"}}}"""));
    }

    @Test
    void severalAsksAreOneOutcome() {
        Outcome.Asked asked = call("several").asked();
        assertThat(asked.asks()).extracting(Ask::key).containsExactly("first", "second");
        answer(asked, YES, false).text();
        assertThat(server.effects()).hasSize(1);
    }

    @Test
    void aRoundThatAsksNobodyBacksOffOnItsOwnBudget() {
        server.always("tools/call", call -> call.result("{\"resultType\":\"input_required\",\"requestState\":\"s\"}"));
        Running running = call("act");
        List<Duration> pauses = new ArrayList<>();
        for (int round = 0; round < 30; round++) {
            Outcome.Deferred deferred = running.next(Outcome.Deferred.class);
            assertThat(deferred.repeatable()).isFalse();
            pauses.add(deferred.pause());
            running = resume(deferred.continuation());
        }
        assertThat(running.next(Outcome.Failed.class).fault().code()).isEqualTo("too_many_rounds");
        assertThat(pauses).isSorted().startsWith(Duration.ofMillis(50)).endsWith(Duration.ofSeconds(5));
        assertThat(server.calls().getLast().params().has("inputResponses")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 400})
    void aStaleRequestStateIsRefused(int status) {
        Outcome.Asked asked = call("confirm").asked();
        server.once("tools/call", call -> call.respond(status, "application/json", """
                {"id":$id,"error":{"code":-32602,"message":"Invalid","data":{"reason":"invalid_request_state"}}}"""));
        assertThat(answer(asked, YES, false).next(Outcome.Refused.class).fault().code()).isEqualTo("state_lost");
    }

    @Test
    void anAnswerThatWasNotSentCanBeGivenAgain() {
        Outcome.Asked asked = call("confirm").asked();
        server.stop();
        Running first = answer(asked, YES, false);
        first.next(Outcome.NotSent.class);
        assertThat(first.sent).hasValue(0);

        server.start();
        assertThat(answer(asked, YES, false).text()).isEqualTo("done");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"inputRequests\":{}", "\"inputRequests\":[]", "\"requestState\":7",
            "\"inputRequests\":{\"k\":{\"method\":\"tools/call\"}}", "\"inputRequests\":{\"k\":null}"})
    void aRoundThatCannotBeReadFails(String fields) {
        round(fields);
        assertThat(call("act").next(Outcome.Failed.class).fault().code()).isEqualTo("malformed_input_request");
    }

    @Test
    void anUnknownResultTypeIsNoSuccess() {
        server.once("tools/call", call -> call.result("{\"resultType\":\"later\",\"content\":[]}"));
        assertThat(call("act").next(Outcome.Lost.class).fault().code()).isEqualTo("malformed_response");
    }

    @Test
    void samplingNamesTheSettingWhenOffAndTakesNoDeclineWhenOn() {
        assertThat(call("sample").next(Outcome.Failed.class).fault().message()).contains("sampling", "enable");
        enabled = Set.of("sampling");
        assertThat(call("sample").asked().continuation().takesDecline()).isFalse();
    }

    @Test
    void aLegacyWayOfAskingNamesThePin() {
        Fault links = call("links").next(Outcome.Failed.class).fault();
        assertThat(links.message()).contains("protocolVersion", "2025-11-25");
        assertThat(links.remote().at("/data/elicitations/0/elicitationId").asString()).isEqualTo("link-1");

        server.once("tools/call", call -> call.stream("data: {\"id\":0,\"method\":\"elicitation/create\"}\n\n"));
        assertThat(call("act").next(Outcome.Failed.class).fault().message()).contains("protocolVersion", "2025-11-25");
        assertThat(server.calls()).hasSize(2);
    }

    @Test
    void mirrorsNameAndMarkedArgumentsIntoHeaders() {
        definition = json("""
                {"inputSchema":{"properties":{"line":{"type":"string","x-mcp-header":"Line"},
                  "none":{"type":["string","null"],"x-mcp-header":"None"},
                  "deep":{"properties":{"n":{"type":"integer","x-mcp-header":"N"}}}}}}""");
        params.set("arguments", json("{\"line\":\"a\\r\\nb\",\"none\":null,\"deep\":{\"n\":40.0}}"));
        server.tool("é", call -> ToolCall.text("ok"));
        call("é").text();

        assertThat(ToolHeaders.valid(definition)).isTrue();
        assertThat(Stream.of("Mcp-Name", "Mcp-Param-Line", "Mcp-Param-None", "Mcp-Param-N")
                .map(server.calls().getFirst()::header))
                .containsExactly("=?base64?w6k=?=", "=?base64?YQ0KYg==?=", null, "40");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false | {"a":{"type":"string","x-mcp-header":""}}
            false | {"a":{"type":"string","x-mcp-header":"A B"}}
            false | {"a":{"type":"number","x-mcp-header":"A"}}
            false | {"a":{"type":"string","x-mcp-header":"A"},"b":{"type":"string","x-mcp-header":"a"}}
            false | {"a":{"items":{"type":"string","x-mcp-header":"A"}}}
            false | {"a":{"anyOf":[{"properties":{"b":{"type":"string","x-mcp-header":"A"}}}]}}
            true  | {"x-mcp-header":{"type":"object","default":{"x-mcp-header":1}}}
            """)
    void knowsWhichMarksAreValid(boolean valid, String properties) {
        assertThat(ToolHeaders.valid(json("{\"inputSchema\":{\"properties\":" + properties + "}}"))).isEqualTo(valid);
    }

    @Test
    void aHeaderMismatchAnnouncesThatTheToolsHaveChanged() {
        server.once("tools/call", call -> call.error(400, ErrorCodes.HEADER_MISMATCH, "Mismatch"));
        call("act").next(Outcome.Failed.class);
        assertThat(announced).extracting(ServerNotified::method).containsExactly("notifications/tools/list_changed");
    }

    private void round(String fields) {
        server.once("tools/call", call -> call.result("{\"resultType\":\"input_required\"," + fields + "}"));
    }
}
