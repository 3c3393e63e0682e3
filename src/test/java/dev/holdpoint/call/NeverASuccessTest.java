package dev.holdpoint.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.Received;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a broken server sends must end in a sentence that names the cause. */
class NeverASuccessTest {

    private static final String ASK = """
            {"jsonrpc":"2.0","id":0,"method":"elicitation/create","params":{"message":"Sure?",\
            "requestedSchema":{"type":"object","properties":{}}}}""";

    @ParameterizedTest
    @EnumSource(names = {"ROUND_TRIP", "ON_THE_CALLS_STREAM"})
    void anAskAsTheWholeBody(Way way) {
        TestResponse call = callOnce(way, request -> request.respond(200, "application/json", ASK));

        assertThat(call.text("/error/code")).isEqualTo("malformed_input_request");
    }

    @ParameterizedTest
    @EnumSource(names = {"ROUND_TRIP", "ON_THE_CALLS_STREAM"})
    void anEmptyBadGateway(Way way) {
        TestResponse call = callOnce(way, request -> request.respond(502));

        assertThat(call.text("/status")).isEqualTo("outcome_unknown");
        assertThat(call.text("/error/message")).contains("502");
    }

    @ParameterizedTest
    @EnumSource(names = {"ROUND_TRIP", "ON_THE_CALLS_STREAM"})
    void aStreamThatJustEnds(Way way) {
        TestResponse call = callOnce(way, request -> request.stream(": hello\n\n").hangUp());

        assertThat(call.text("/status")).isEqualTo("outcome_unknown");
        assertThat(call.text("/error/code")).isEqualTo("connection_lost");
    }

    @ParameterizedTest
    @EnumSource(names = {"ROUND_TRIP", "ON_THE_CALLS_STREAM"})
    void anAskWithoutItsParts(Way way) {
        TestResponse call = callOnce(way, way == Way.ROUND_TRIP
                ? request -> request.result("""
                        {"resultType":"input_required","inputRequests":{"a":{"method":"elicitation/create"}}}""")
                : request -> request
                        .stream("data: {\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"elicitation/create\"}\n\n"));

        assertThat(call.text("/status")).isEqualTo("failed");
        assertThat(call.text("/error/code")).isEqualTo("malformed_input_request");
    }

    @ParameterizedTest
    @EnumSource(names = {"ROUND_TRIP", "ON_THE_CALLS_STREAM"})
    void aJsonRpcError(Way way) {
        TestResponse call = callOnce(way, request -> request.error(200, -32603, "Out of stock"));

        assertThat(call.text("/error/code")).isEqualTo("remote_error");
        assertThat(call.at("/error/remote")).hasToString("{\"code\":-32603,\"message\":\"Out of stock\"}");
    }

    @Test
    void aServerThatIsNotThere() {
        try (var scene = new Scene(ScriptedServer.modern())) {
            scene.server.stop();

            TestResponse call = scene.call("act").expect(200);

            assertThat(call.text("/status")).isEqualTo("failed");
            assertThat(call.text("/error/code")).isEqualTo("unreachable");
        }
    }

    @Test
    void aSessionThatDiesAfterProgressIsNotTriedAgain() {
        try (var scene = new Scene(ScriptedServer.legacy())) {
            scene.server.once("ping", request -> request.error(200, -32000, "Session expired"))
                    .once("tools/call", request -> request.stream("""
                            data: {"jsonrpc":"2.0","method":"notifications/progress","params":{"progress":1}}

                            data: {"jsonrpc":"2.0","id":$id,"error":{"code":-32000,"message":"Session expired"}}

                            """).hangUp());

            assertThat(scene.call("act").text("/status")).isEqualTo("failed");
            assertThat(scene.server.calls()).hasSize(1);
        }
    }

    private static TestResponse callOnce(Way way, Consumer<Received> reply) {
        try (var scene = new Scene(way.server().always("tools/call", reply))) {
            TestResponse call = scene.call("act").expect(200);
            assertThat(call.text("/status")).isIn("failed", "outcome_unknown");
            assertThat(call.text("/notice")).contains(call.text("/error/message"), "report it as done");
            assertThat(call.json().has("result")).isFalse();
            assertThat(scene.server.calls()).as("never sent twice").hasSize(1);
            return call;
        }
    }
}
