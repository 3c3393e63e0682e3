package dev.holdpoint.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.servers.Received;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What a broken response means. It is never a success, and the call is never sent again. */
class FailureTest extends Bench {

    private static final List<Revision> ERAS = List.of(Revision.V2025_11_25, Revision.V2026_07_28);

    @BeforeEach
    void serve() {
        server = ScriptedServer.speaking(ERAS.toArray(Revision[]::new));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|',
            textBlock = """
                    502 | text/html         | <html>SECRET                                           | Lost    | http_error
                    503 | text/plain        | ''                                                     | Lost    | http_error
                    408 | text/plain        | ''                                                     | Lost    | http_error
                    202 | text/plain        | ''                                                     | Lost    | connection_lost
                    200 | text/html         | <html>SECRET                                           | Lost    | malformed_response
                    200 | application/json  | {"id":"another","result":{}}                           | Lost    | connection_lost
                    200 | text/event-stream | ': ping'                                               | Lost    | connection_lost
                    200 | application/json  | {"id":0,"method":"elicitation/create"}                 | Failed  | malformed_input_request
                    200 | application/json  | {"id":$id,"error":{"code":1,"message":"SECRET"}}       | Failed  | remote_error
                    500 | application/json  | {"id":null,"error":{"code":1,"message":"SECRET"}}      | Failed  | remote_error
                    400 | text/plain        | {"id":$id,"error":{"code":1,"message":"SECRET"}}       | Failed  | remote_error
                    200 | application/json  | {"id":$id,"error":{"code":1,"message":"Bad session"}}  | Failed  | remote_error
                    429 | application/json  | {"id":$id,"error":{"code":1,"message":"SECRET"}}       | NotSent | http_error
                    413 | text/html         | <html>SECRET                                           | NotSent | http_error
                    403 | text/plain        | ''                                                     | NotSent | http_error
                    307 | text/plain        | ''                                                     | NotSent | http_error
                    """)
    void isToldByBodyThenStatus(int status, String type, String body, String kind, String code) {
        server.always("tools/call", call -> call.respond(status, type, body));
        for (Revision era : ERAS) {
            pin = era;
            Outcome outcome = call("act").next(Outcome.class);
            Fault fault = new Halt(outcome).fault();
            assertThat(outcome.getClass().getSimpleName() + " " + fault.code()).as("%s", era)
                    .isEqualTo(kind + " " + code);
            assertThat(fault.message()).doesNotContain("SECRET");
        }
        assertThat(server.calls()).hasSize(ERAS.size());
    }

    @ParameterizedTest
    @CsvSource({"401,Bearer realm=x", "403,Bearer error=\"insufficient_scope\""})
    void aChallengeIsPassedOn(int status, String challenge) {
        server.always("tools/call", call -> call.withHeader("WWW-Authenticate", challenge).respond(status));
        for (Revision era : ERAS) {
            pin = era;
            assertThat(call("act").next(Outcome.class)).isEqualTo(new Outcome.Unauthorized(status, challenge));
        }
    }

    @Test
    void aConnectionThatBreaksIsLostAndOneThatIsRefusedIsNotSent() {
        server.always("tools/call", Received::hangUp);
        for (Revision era : ERAS) {
            pin = era;
            assertThat(call("act").next(Outcome.Lost.class).fault().code()).isEqualTo("connection_lost");
        }
        server.stop();
        for (Revision era : ERAS) {
            pin = era;
            assertThat(call("act").next(Outcome.NotSent.class).fault().code()).isEqualTo("unreachable");
        }
    }

    @Test
    void anEventOverTheLimitEndsTheCall() {
        server.always("tools/call", call -> call.stream("id: 1\ndata:\n\ndata: {" + " ".repeat(5 << 20)));
        for (Revision era : ERAS) {
            pin = era;
            assertThat(call("act").next(Outcome.Lost.class).fault().message()).contains("more than 4194304 bytes");
        }
    }

    @Test
    void readsPastHeartbeatsAndSplitFrames() {
        server.always("tools/call",
                call -> call.stream(": ping\r\n\r\nevent: ping\r\ndata: {}\r\n\r\ndata: alive\r\n\r")
                        .stream("\ndata: {\"id\":$id,\r\ndata: \"result\":{\"content\":[{\"te")
                        .stream("xt\":\"ok\"}]}}\r\n\r\n"));
        for (Revision era : ERAS) {
            pin = era;
            assertThat(call("act").text()).isEqualTo("ok");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void aServerThatTakesTooLongIsReleased(Revision era) {
        pin = era;
        call("echo").text();
        timeout = Duration.ofSeconds(1);

        // On a busy machine the second can pass before the call is sent, which tests nothing.
        Outcome outcome = await().atMost(Duration.ofMinutes(1)).until(() -> call("slow").next(Outcome.class),
                tried -> !(tried instanceof Outcome.NotSent));

        Fault fault = ((Outcome.Lost) outcome).fault();
        assertThat(fault.code()).isEqualTo("timeout");
        assertThat(fault.message()).contains("timeoutSeconds");
        assertThat(server.sessions()).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void aReleaseEndsARunningCallAndAnAbortSaysNothing(Revision era) {
        pin = era;
        Running released = call("slow");
        Running aborted = call("slow");
        eventually(() -> !released.notifications.isEmpty() && !aborted.notifications.isEmpty());

        released.exchange.release();
        aborted.exchange.abort();
        assertThat(released.next(Outcome.Lost.class).fault().code()).isEqualTo("cancelled");
        aborted.ended();
        assertThat(server.received("DELETE")).hasSize(era.isLegacy() ? 1 : 0);
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void whatIsReleasedBeforeItRunsIsNotSent(Revision era) {
        pin = era;
        call("echo").text();
        Exchange exchange = connector.call(target(), invocation());
        exchange.release();

        run(exchange).next(Outcome.NotSent.class);
        assertThat(server.calls()).hasSize(1);
    }
}
