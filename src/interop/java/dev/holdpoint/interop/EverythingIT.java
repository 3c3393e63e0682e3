package dev.holdpoint.interop;

import static dev.holdpoint.interop.Application.question;
import static dev.holdpoint.interop.Application.said;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The reference server, {@code @modelcontextprotocol/server-everything}, as it is published. */
class EverythingIT {

    private final Application application = Application.using(PatientNode.shared(), Peers.EVERYTHING.url(),
            Map.of("enable", List.of("sampling")));

    @Test
    void aFormOfEveryKindOfField() {
        JsonNode call = application.call("trigger-elicitation-request");
        assertThat(question(call).get("fields")).hasSize(13);

        JsonNode done = application.accept(call, "{\"name\":\"Ada\",\"integer\":5.0}");
        assertThat(done.at("/result/content").toString()).contains("Name: Ada", "\\\"integer\\\": 5,", "stormy night");
    }

    @ParameterizedTest
    @CsvSource({"false,opened", "true,finished"})
    void aLinkInBandOrAsAnError(boolean asError, String acceptOn) {
        JsonNode call = application.call("trigger-url-elicitation",
                Map.of("url", "https://example.com/connect", "errorPath", asError));
        assertThat(question(call).get("acceptOn").asString()).isEqualTo(acceptOn);

        // After its error, this tool goes on to ask for its own link in-band.
        JsonNode next = application.accept(call);
        assertThat(said(asError ? application.accept(next) : next)).contains("completed");
    }

    @Test
    void aTaskThatAsks() {
        JsonNode call = application.call("simulate-research-query", Map.of("topic", "python", "ambiguous", true));
        assertThat(said(application.accept(call, "{\"interpretation\":\"snake\"}")))
                .contains("**Clarification**: snake");
    }

    @Test
    void sampling() {
        JsonNode call = application.call("trigger-sampling-request", Map.of("prompt", "Hello?"));
        assertThat(said(application.accept(call))).contains("\"text\": \"ok\"");
    }

    @Test
    void roots() {
        Application rooted = Application.using(PatientNode.shared(), Peers.EVERYTHING.url(), Map.of());
        JsonNode call = rooted.call("get-roots-list");
        // It also asks by itself soon after a session begins, which may fall into this call.
        for (int asks = 0; asks < 2 && call.has("inputRequest"); asks++) {
            call = rooted.accept(call);
        }
        assertThat(said(call)).contains("file:///project");
    }

    @Test
    void progress() {
        JsonNode call = application.tenant().agent().post("/calls?wait=0", """
                {"endpoint":"peer","tool":"trigger-long-running-operation","arguments":{"duration":25,"steps":100}}""")
                .json();
        await().atMost(Duration.ofSeconds(25))
                .until(() -> application.read(call).at("/progress/total").asInt(0) == 100);
        application.tenant().agent().post("/calls/" + call.get("id").asString() + "/cancel");
    }

    @Test
    void aSessionThatARestartHasLostIsReplaced() {
        try (Peer peer = Peers.EVERYTHING.start()) {
            Application own = Application.using(PatientNode.shared(), peer.url(), Map.of());
            said(own.call("echo", Map.of("message", "before")));
            peer.close();
            peer.serve();
            assertThat(said(own.call("echo", Map.of("message", "after")))).isEqualTo("Echo: after");
        }
    }
}
