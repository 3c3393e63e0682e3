package dev.holdpoint.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** Marks every kind of content, and looks for the marks in every table, log line and metric. */
@ExtendWith(OutputCaptureExtension.class)
class NothingInTheClearTest {

    private static final String MARK = "zq9marked";

    private final TestNode node = TestNode.shared();

    @ParameterizedTest
    @EnumSource(names = {"ROUND_TRIP", "ON_THE_CALLS_STREAM"})
    void contentIsNowhereToBeFound(Way way, CapturedOutput output) {
        LoggingSystem logging = node.bean(LoggingSystem.class);
        // The test's own server logs what it is sent.
        logging.setLogLevel("com.sun.net.httpserver", LogLevel.INFO);
        logging.setLogLevel("jdk.internal.httpclient", LogLevel.INFO);
        logging.setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.DEBUG);
        try (var scene = new Scene(way.server())) {
            scene.server.tool("fail", _ -> {
                throw new ToolCall.Refusal(-32603, MARK + "-error", null);
            });
            scene.bearer(MARK + "-credential", "").consent("confirm", "ask");
            Map<String, Object> marked = Map.of("arguments", Map.of("message", MARK + "-argument-and-question"));

            var approval = scene.pause("confirm", marked);
            assertTablesAreClean();
            var form = approval.answerAndPause(Scene.APPROVE);
            assertThat(form.request().body()).contains(MARK);
            assertTablesAreClean();
            form.answer(Map.of("action", "accept", "values", Map.of("reason", List.of(MARK)))).expect(422);
            form.answer("{\"action\":\"accept\",\"values\":{\"reason\":" + MARK).expect(400);
            assertThat(form.answer(Map.of("action", "accept", "values", Map.of("reason", MARK + "-answer-and-result")))
                    .at("/call/result").toString()).contains(MARK);
            assertThat(scene.call("fail").body()).contains(MARK);
            scene.pause("confirm", marked).answer(Map.of("action", "decline", "reason", MARK)).expect(200);

            assertTablesAreClean();
            assertThat(node.database().tablesHolding(form.callId)).contains("call", "input_request", "event");
            assertThat(node.actuator().get("/prometheus").body()).contains("holdpoint_calls").doesNotContain(MARK);
        } finally {
            logging.setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.INFO);
        }
        assertThat(output.getAll().lines()).anyMatch(line -> line.contains("DEBUG"))
                .noneMatch(line -> line.contains(MARK));
    }

    @Test
    void aSealedValueCopiedToAnotherRowDoesNotOpen() {
        try (var scene = new Scene(ScriptedServer.modern())) {
            var source = scene.pause("wipe", Map.of("arguments", Map.of("what", "everything")));
            var target = scene.pause("wipe");
            node.jdbc().sql("update call set params = (select params from call where id = ?::uuid) where id = ?::uuid")
                    .params(source.callId, target.callId).update();

            target.answer(Scene.APPROVE).expect(500);

            assertThat(scene.server.calls()).isEmpty();
        }
    }

    private void assertTablesAreClean() {
        assertThat(node.database().tablesHolding(MARK)).isEmpty();
    }
}
