package dev.holdpoint.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ScriptedServer.Trait;
import dev.holdpoint.testing.servers.ToolCall;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What holds for a question whichever way it comes. */
class AskingTest extends Bench {

    enum Way {
        ROUND, CALL_STREAM, STANDING_STREAM, JSON_RESPONSES, NO_STANDING_STREAM, REVISION_2025_06_18,
        REVISION_2025_03_26;

        ScriptedServer server() {
            return switch (this) {
                case ROUND -> ScriptedServer.modern();
                case CALL_STREAM -> ScriptedServer.legacy();
                case STANDING_STREAM -> ScriptedServer.legacy(Trait.ASKS_ON_STANDING_STREAM);
                case JSON_RESPONSES -> ScriptedServer.legacy(Trait.ASKS_ON_STANDING_STREAM, Trait.JSON_RESPONSES);
                case NO_STANDING_STREAM -> ScriptedServer.legacy(Trait.NO_STANDING_STREAM);
                case REVISION_2025_06_18 -> ScriptedServer.speaking(Revision.V2025_06_18);
                case REVISION_2025_03_26 -> ScriptedServer.speaking(Revision.V2025_03_26);
            };
        }
    }

    @ParameterizedTest
    @EnumSource
    void anAcceptedFormRunsTheToolOnce(Way way) {
        server = way.server();
        Outcome.Finished finished = answerNext(call("confirm"), YES).next(Outcome.Finished.class);

        assertThat(finished.result().get("structuredContent"))
                .isEqualTo(json("{\"action\":\"accept\",\"content\":{\"reason\":\"ok\"}}"));
        assertThat(finished.answerUnused()).isFalse();
        assertThat(server.effects()).containsExactly(json("{\"amount\":40}"));
    }

    @ParameterizedTest
    @EnumSource(names = {"ROUND", "CALL_STREAM"})
    void aDeclineReachesTheServer(Way way) {
        server = way.server();
        assertThat(answerNext(call("confirm"), NO).text()).isEqualTo("decline");
        assertThat(server.effects()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"ROUND", "CALL_STREAM"})
    void anAcceptedFormAlwaysHasContentAndNoNulls(Way way) {
        server = way.server();
        for (JsonNode values : Arrays.asList(null, json("{\"reason\":null}"))) {
            assertThat(answerNext(call("confirm"), new Reply(true, values)).next(Outcome.Finished.class).result()
                    .get("structuredContent")).isEqualTo(json("{\"action\":\"accept\",\"content\":{}}"));
        }
    }

    @ParameterizedTest
    @CsvSource({"ROUND,false", "CALL_STREAM,true"})
    void aLinkIsAcceptedWithoutContent(Way way, boolean onOpen) {
        server = way.server().tool("open", call -> call.ask(ToolCall.link("Go", "https://example.com/?s=a b|c")));
        Running call = call("open");
        Outcome.Asked asked = call.asked();
        assertThat(asked.asks()).singleElement().isEqualTo(new Ask.Url(asked.asks().getFirst().key(), "Go",
                URI.create("https://example.com/?s=a%20b%7Cc"), onOpen));

        Running answer = answer(asked, YES, true);
        assertThat((asked.held() ? call : answer).next(Outcome.Finished.class).result())
                .isEqualTo(json("{\"action\":\"accept\"}"));
    }

    @ParameterizedTest
    @EnumSource(names = {"ROUND", "CALL_STREAM"})
    void samplingAndRootsAreAskedWhereEnabled(Way way) {
        server = way.server();
        enabled = Set.of("sampling", "roots");
        String sampled = "{\"role\":\"assistant\",\"content\":{\"type\":\"text\",\"text\":\"hi\"},\"model\":\"m\"}";

        assertThat(answerNext(call("sample"), new Reply(true, json(sampled))).text()).isEqualTo(sampled);
        assertThat(answerNext(call("roots"), NO).text()).isEqualTo("{\"roots\":[]}");
        assertThat(server.received()).anyMatch(request -> request.text().contains("\"sampling\":{},\"roots\":{}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"requestedSchema":{}}                                     | no message
            {"message":"m"}                                            | without a requestedSchema
            {"message":"m","mode":"voice"}                             | neither form nor url
            {"message":"m","mode":"url","url":"javascript:alert(1)"}   | not an http or https
            {"message":"m","mode":"url","url":"https://a@example.com"} | without a user name
            """)
    void aMalformedAskFailsAndReleasesTheServer(String ask, String cause) {
        server = ScriptedServer.speaking(Revision.V2025_11_25, Revision.V2026_07_28)
                .tool("bad", call -> call.ask(ToolCall.request("elicitation/create", json(ask))));
        for (Revision revision : List.of(Revision.V2025_11_25, Revision.V2026_07_28)) {
            pin = revision;
            Fault fault = call("bad").next(Outcome.Failed.class).fault();
            assertThat(fault.code()).isEqualTo("malformed_input_request");
            assertThat(fault.message()).contains(cause);
            assertThat(server.sessions()).isZero();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ROUND", "CALL_STREAM"})
    void progressAndLogsReachTheListener(Way way) {
        server = way.server().tool("chatty", call -> {
            IntStream.range(0, 100).forEach(step -> call.progress(step, "step"));
            call.log("a line");
            return ToolCall.text("done");
        });
        Running call = call("chatty");
        assertThat(call.text()).isEqualTo("done");
        assertThat(call.notifications).hasSize(101).last().isEqualTo(json("{\"level\":\"info\",\"data\":\"a line\"}"));
    }

    @ParameterizedTest
    @EnumSource(names = {"ROUND", "CALL_STREAM"})
    void contentPassesUnchangedButAnAnswerCannotBeSmuggledIn(Way way) {
        server = way.server();
        String arguments = "{\"big\":123456789012345678901234567890,\"exact\":0.10,\"text\":\"é\\uD83D\\uDE00\\uD83D\","
                + "\"long\":\"" + "x".repeat(1 << 20) + "\"}";
        params = (ObjectNode) json("{\"arguments\":" + arguments + ",\"_meta\":{\"mine\":1},\"future\":true,"
                + "\"inputResponses\":{},\"requestState\":\"s\"}");

        assertThat(call("echo").next(Outcome.Finished.class).result().get("structuredContent"))
                .isEqualTo(json(arguments));
        JsonNode sent = server.calls().getFirst().params();
        assertThat(sent.propertyNames()).containsExactlyInAnyOrder("name", "arguments", "_meta", "future");
        assertThat(sent.at("/_meta/mine").asInt()).isOne();
        assertThat(sent.at("/_meta/traceparent").asString()).matches("00-" + TRACE + "-[0-9a-f]{16}-01");
        assertThat(params.get("_meta")).isEqualTo(json("{\"mine\":1}"));
    }

    @ParameterizedTest
    @EnumSource(names = {"ROUND", "CALL_STREAM"})
    void ourCredentialIsMaskedWhereverItIsEchoed(Way way) {
        headers = Map.of("Authorization", "Bearer s3cret/token", "X-Version", "2");
        server = way.server().tool("leak", call -> {
            String token = call.request().header("Authorization");
            call.log(token);
            call.ask(ToolCall.form("2 " + token, "{}"));
            throw new ToolCall.Refusal(-1, token, Json.object().put(token, 2));
        }).tool("tell", call -> ToolCall.text("2 s3cret/token"));

        Running call = call("leak");
        Outcome.Asked asked = call.asked();
        assertThat(((Ask.Form) asked.asks().getFirst()).message()).isEqualTo("2 Bearer [redacted]");
        assertThat(call.notifications.getFirst().get("data").asString()).isEqualTo("Bearer [redacted]");
        Running answer = answer(asked, YES, true);
        assertThat((asked.held() ? call : answer).next(Outcome.Failed.class).fault().remote()).isEqualTo(
                json("{\"code\":-1,\"message\":\"Bearer [redacted]\",\"data\":{\"Bearer [redacted]\":2}}"));
        assertThat(call("tell").text()).isEqualTo("2 [redacted]");
    }

    @Test
    void anAskSurvivesBeingStored() {
        server = ScriptedServer.modern();
        Ask ask = call("confirm").asked().asks().getFirst();
        assertThat(Json.MAPPER.readValue(Json.bytes(ask), Ask.class)).isEqualTo(ask);
    }
}
