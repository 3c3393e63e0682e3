package dev.holdpoint.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ScriptedServer.Trait;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** An ask that a legacy server sends in the middle of a call, and waits on. */
class InBandTest extends Bench {

    private static final String ASK = """
            data: {"id":%s,"method":"elicitation/create","params":{"message":"m","requestedSchema":{}%s}}

            """;

    @ParameterizedTest
    @ValueSource(strings = {"0", "\"0\"", "12345678901234567890", "$id"})
    void theAsksIdIsEchoedWithItsTypeEvenIfItIsOurOwn(String id) {
        server = ScriptedServer.legacy().once("tools/call", call -> call.stream(ASK.formatted(id, "")));
        answerNext(call("act"), YES);

        assertThat(server.received("response").getFirst().id())
                .hasToString(id.replace("$id", server.calls().getFirst().id().toString()));
    }

    @Test
    void severalAsksOnOneStreamComeInOrder() {
        server = ScriptedServer.legacy();
        Running call = call("several");
        List<Outcome.Asked> asks = List.of(call.asked(), call.asked());
        assertThat(asks).extracting(Outcome.Asked::id).doesNotHaveDuplicates();

        answer(asks.get(0), NO, true).ended();
        answer(asks.get(1), YES, true).ended();
        JsonNode answers = call.next(Outcome.Finished.class).result().get("structuredContent");
        assertThat(answers.findValuesAsString("action")).containsExactly("decline", "accept");
    }

    @Test
    void whileAPersonThinksPingsAreAnsweredAndProgressIsSent() {
        server = ScriptedServer.legacy().once("tools/call", call -> call
                .stream(ASK.formatted(0, ",\"_meta\":{\"progressToken\":7}")).stream("""
                        data: {"id":1,"method":"ping"}

                        data: {"id":2,"method":"future/thing"}

                        """));
        call("act").asked();

        eventually(
                () -> server.received("notifications/progress").size() >= 2 && server.received("response").size() == 2);
        assertThat(server.received("notifications/progress")).extracting(r -> r.params().get("progress").asInt())
                .doesNotHaveDuplicates();
        assertThat(server.received("notifications/progress").getFirst().params().get("progressToken").isInt()).isTrue();
        assertThat(server.received("response")).extracting(r -> r.body().at("/error/code").asInt(0)).containsExactly(0,
                -32601);
    }

    @Test
    void thePersonsTimeDoesNotCountButTheServersDoesAgainAfterwards() {
        server = ScriptedServer.legacy(Trait.JSON_RESPONSES, Trait.ASKS_ON_STANDING_STREAM);
        call("echo").text();
        timeout = Duration.ofSeconds(3);
        Running paused = call("confirm");
        paused.asked();

        // A later call runs out of the same time, and the paused one is still there.
        server.once("tools/call", _ -> {});
        assertThat(call("act").next(Outcome.Lost.class).fault().message()).contains("JSON-response");
        assertThat(server.openAsks()).isOne();

        paused.exchange.answered();
        assertThat(paused.next(Outcome.Lost.class).fault().code()).isEqualTo("timeout");
    }

    @Test
    void aServerThatGivesUpIsReportedAndItsSessionIsNotKept() {
        server = ScriptedServer.legacy();
        Running call = call("confirm");
        Outcome.Asked asked = call.asked();
        server.timeOutAsks();

        assertThat(call.next(Outcome.Finished.class).answerUnused()).isTrue();
        assertThat(call.abandoned).containsExactly(asked.id());
        eventually(() -> server.sessions() == 0);
    }

    @Test
    void theNoticeOfATimeoutMayTrailItsResult() {
        server = ScriptedServer.legacy().once("tools/call", call -> call.stream(ASK.formatted(0, "")));
        Running call = answerNext(call("act"), YES);
        server.calls().getFirst()
                .stream("""
                        data: [{"id":$id,"result":{"isError":true}},{"method":"notifications/cancelled","params":{"requestId":0}}]

                        """);
        assertThat(call.next(Outcome.Finished.class).answerUnused()).isTrue();
    }

    @Test
    void aLostStreamEndsItsSessionSoThatNoAnswerRunsTheToolUnseen() {
        server = ScriptedServer.legacy();
        Running call = call("confirm");
        Outcome.Asked asked = call.asked();
        assertThat(asked.continuation().tie()).isEqualTo(Continuation.Tie.STREAM);
        server.cutStreams();

        call.next(Outcome.Lost.class);
        answer(asked, YES, true).next(Outcome.Refused.class);
        assertThat(server.effects()).isEmpty();
    }

    @Test
    void anAnswerThatDidNotArriveLeavesTheAskOpen() {
        server = ScriptedServer.legacy().once("response", r -> r.respond(401)).once("response", r -> r.respond(429));
        Running call = call("confirm");
        Outcome.Asked asked = call.asked();

        answer(asked, YES, true).next(Outcome.Unauthorized.class);
        answer(asked, YES, true).next(Outcome.NotSent.class);
        answer(asked, YES, true).ended();
        assertThat(call.text()).isEqualTo("done");
    }

    @Test
    void anyNodeReleasesByEndingTheSession() {
        server = ScriptedServer.legacy();
        otherNode.release(target(), call("confirm").asked().continuation());

        assertThat(server.sessions()).isZero();
        assertThat(server.received("response")).isEmpty();
    }

    @Test
    void whereTheSessionCannotBeEndedEveryOpenAskIsCancelled() {
        server = ScriptedServer.legacy(Trait.REFUSES_DELETE);
        Running call = call("several");
        call.asked();
        call.asked();
        call.exchange.release();

        call.next(Outcome.Lost.class);
        assertThat(server.received("notifications/cancelled")).isNotEmpty();
        assertThat(server.received("response")).extracting(r -> r.body().get("result"))
                .containsOnly(json("{\"action\":\"cancel\"}"));
        assertThat(server.openAsks()).isZero();
    }

    @Test
    void aDeclinedSamplingAskIsAnError() {
        server = ScriptedServer.legacy();
        enabled = Set.of("sampling");
        assertThat(json(answerNext(call("sample"), NO).text()).get("code").asInt()).isEqualTo(-1);
    }
}
