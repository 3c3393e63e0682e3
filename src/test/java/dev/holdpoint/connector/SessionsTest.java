package dev.holdpoint.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.testing.servers.Received;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Legacy sessions: who shares one, what happens on an idle one, and when one ends. */
class SessionsTest extends Bench {

    @BeforeEach
    void serve() {
        server = ScriptedServer.legacy();
    }

    @Test
    void aCallOnAKeptSessionIsOnePost() {
        connector.request(target(), "tools/list", Json.object());
        answerNext(call("confirm"), YES).text();
        int before = server.received().size();

        call("act").text();
        assertThat(server.received()).hasSize(before + 1);
        assertThat(server.sessions()).isOne();
    }

    @Test
    void noSessionCarriesTwoCallsAtOnceOrServesTwoPeople() {
        call("confirm").asked();
        call("act").text();
        subject = "grace";
        call("act").text();
        headers = Map.of("Authorization", "Bearer another");
        call("act").text();

        assertThat(server.calls()).extracting(call -> call.header(Mcp.SESSION_HEADER)).doesNotHaveDuplicates();
        assertThat(server.calls()).extracting(Received::id).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            404 | ''
            404 | {"id":null,"error":{"code":-32001,"message":"Session not found"}}
            400 | {"id":$id,"error":{"code":-32000,"message":"Bad Request: No valid session ID provided"}}
            200 | {"id":$id,"error":{"code":-32600,"message":"Session has expired"}}
            """)
    void aDeadSessionIsReplaced(int status, String body) {
        call("echo").text();
        Consumer<Received> dead = request -> request.respond(status, "application/json", body);
        server.once("tools/call", dead).once("ping", dead);

        assertThat(call("act").text()).isEqualTo("done");
        assertThat(server.effects()).hasSize(1);
        assertThat(server.received("initialize")).hasSize(2);
    }

    @Test
    void aDeadSessionIsReplacedOnlyOnce() {
        server.always("tools/call", call -> call.respond(404));
        call("act").next(Outcome.NotSent.class);
        assertThat(server.calls()).hasSize(2);
    }

    @Test
    void aToolsOwnErrorAboutASessionNeverRunsItAgain() {
        server.tool("pay", call -> {
            call.act();
            server.always("ping", ping -> ping.error(200, -32603, "Your banking session has expired"));
            throw new ToolCall.Refusal(-32603, "Your banking session has expired", null);
        });
        call("pay").next(Outcome.Failed.class);
        assertThat(server.effects()).hasSize(1);
    }

    @Test
    void anIdleSessionAnswersPingsRefusesAsksAndAnnouncesChanges() {
        call("echo").text();
        server.push("{\"id\":\"p\",\"method\":\"ping\"}");
        server.push("{\"id\":1,\"method\":\"elicitation/create\",\"params\":{}}");
        server.push("{\"id\":2,\"method\":\"roots/list\"}");
        server.push("{\"method\":\"notifications/tools/list_changed\"}");

        eventually(() -> !announced.isEmpty());
        assertThat(announced.getFirst().subject()).isEqualTo("ada");
        assertThat(server.received("response")).extracting(r -> r.id() + " " + r.body().at("/error/code").asInt(0))
                .containsExactly("\"p\" 0", "1 -32600", "2 -32601");
    }

    @Test
    void aStandingStreamThatEndedIsOpenedAgain() {
        server.with(ScriptedServer.Trait.ASKS_ON_STANDING_STREAM).tool("late", call -> {
            eventually(server::hasListeners);
            return call.ask(ToolCall.form("Sure?", "{}"));
        });
        call("echo").text();
        server.cutStreams();
        answerNext(call("late"), YES).next(Outcome.Finished.class);
    }

    @Test
    void aStandingStreamThatAProxyKeepsCuttingComesBackPromptlyEachTime() {
        // Pauses that doubled each time would add up to minutes.
        int cuts = 14;
        for (int i = 0; i < cuts; i++) {
            server.once("GET", get -> {
                clock.advance(Duration.ofMinutes(1));
                get.respond(504);
            });
        }

        call("confirm").asked();

        eventually(() -> server.received("GET").size() > cuts);
    }

    @Test
    void sessionsBeyondTheBoundOrTooOldOrOfADeletedEndpointAreEnded() {
        try (Connector bounded = connector(2, Duration.ofHours(1));
                Connector brief = connector(9, Duration.ofMillis(20))) {
            for (String person : List.of("a", "b", "c", "d")) {
                subject = person;
                bounded.request(target(), "tools/list", Json.object());
            }
            brief.request(target(), "tools/list", Json.object());
            eventually(() -> server.sessions() == 2);

            bounded.forget(target().endpointId());
            eventually(() -> server.sessions() == 0);
        }
    }
}
