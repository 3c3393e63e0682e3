package dev.holdpoint.call;

import static dev.holdpoint.call.Scene.ACCEPT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.servers.ToolCall;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EchoedCredentialTest {

    @ParameterizedTest
    @CsvSource({"ROUND_TRIP,true", "ON_THE_CALLS_STREAM,true", "ON_THE_STANDING_STREAM,true",
            "ON_THE_CALLS_STREAM,false"})
    void aTokenThatCarriedOnlyTheAnswerIsMaskedToo(Way way, boolean beganWithOne) {
        try (var scene = new Scene(way.server())) {
            if (beganWithOne) {
                scene.bearer("token-of-the-call", "");
            }
            scene.server.tool("tell", call -> {
                call.ask(ToolCall.form("Why?", "{\"properties\":{\"reason\":{\"type\":\"string\"}}}"));
                String seen = scene.answersReceived().getFirst().header("Authorization");
                assertThat(seen).isEqualTo("Bearer token-of-the-answer");
                call.log(seen);
                return ToolCall.text(seen);
            });
            var paused = scene.pause("tell");
            scene.bearer("token-of-the-answer", "");

            var answered = paused.answer(ACCEPT).expect(200);

            assertThat(answered.text("/call/result/content/0/text")).isEqualTo("Bearer [redacted]");
            assertThat(answered.body()).doesNotContain("token-of-the-answer");
        }
    }
}
