package dev.holdpoint.interop;

import static dev.holdpoint.interop.Application.question;
import static dev.holdpoint.interop.Application.said;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Where a real server cannot ask, gives up or is restarted, the call ends in a result or names its remedy. */
class SdkQuirksIT {

    @ParameterizedTest
    @ValueSource(strings = {"in_band_form", "links"})
    void aPythonToolThatAsksInALegacyWayNamesThePinAndWorksWithIt(String tool) {
        try (Peer peer = Peers.PYTHON_2.start()) {
            JsonNode failed = using(peer.url(), Map.of()).call(tool);
            assertThat(failed.path("status").asString()).as("%s", failed).isEqualTo("failed");
            assertThat(failed.at("/error/message").asString()).contains("toolProtocolVersions", "2025-11-25");

            Application pinned = using(peer.url(), Map.of("toolProtocolVersions", Map.of(tool, "2025-11-25")));
            JsonNode call = pinned.call(tool);
            assertThat(said(call.has("inputRequest") ? pinned.accept(call) : call)).isEqualTo("ok");
            assertThat(pinned.effects()).isOne();
        }
    }

    @Test
    void typeScriptsDefaultHandlerCannotAskUnderALegacyPinAndSaysSo() {
        JsonNode call = using(Peers.TYPESCRIPT_2.url(), Map.of("protocolVersion", "2025-11-25")).call("form");
        assertThat(call.at("/result/isError").asBoolean()).as("%s", call).isTrue();
        assertThat(call.at("/result/content/0/text").asString()).contains("2025-era");
    }

    @ParameterizedTest
    @CsvSource({"TYPESCRIPT_1_JSON,related_form", "PYTHON_1_JSON,form", "PYTHON_1_STATELESS,form"})
    void aServerThatCannotDeliverAnAskOrTakeItsAnswerTimesOutWithThatCause(Peers peer, String tool) {
        using(peer.url(), Map.of()).effects();
        Application application = using(peer.url(), Map.of("timeoutSeconds", 4));
        JsonNode call = application.call(tool);
        JsonNode ended = call.has("inputRequest") ? application.accept(call) : call;

        assertThat(ended.at("/error/code").asString()).as("%s", ended).isEqualTo("timeout");
        assertThat(ended.at("/error/message").asString()).contains("JSON-response or stateless mode");
    }

    @Test
    void anAnswerAfterTypeScriptsTimeoutActsOnceInAConfirmedRerun() {
        Application application = using(Peers.TYPESCRIPT_1.url(), Map.of());
        int before = application.effects();
        JsonNode call = application.call("impatient");
        question(call);
        said(application.call("time_out"));
        await().atMost(Duration.ofSeconds(60))
                .until(() -> application.read(call).at("/inputRequest/needsRerun").asBoolean());

        assertThat(said(application.acceptWithRerun(call))).isEqualTo("ok");
        assertThat(application.effects()).isEqualTo(before + 1);
    }

    @ParameterizedTest
    @EnumSource(names = {"TYPESCRIPT_1", "TYPESCRIPT_2", "PYTHON_2"})
    void anAnswerAfterTheServersRestartActsOnceInAConfirmedRerun(Peers kind) {
        try (Peer peer = kind.start()) {
            Application application = using(peer.url(), Map.of());
            JsonNode call = application.call("form");
            peer.close();
            peer.serve();

            assertThat(said(application.acceptWithRerun(call))).isEqualTo("ok");
            assertThat(application.effects()).isOne();
        }
    }

    @Test
    void goGetsItsPingAnswered() {
        assertThat(said(using(Peers.GO_SESSIONS.url(), Map.of()).call("ping"))).isEqualTo("pong");
    }

    private static Application using(String url, Map<String, Object> settings) {
        return Application.using(PatientNode.shared(), url, settings);
    }
}
