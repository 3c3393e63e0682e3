package dev.holdpoint.interop;

import static dev.holdpoint.interop.Application.said;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.testing.JarNode;
import dev.holdpoint.testing.TestDatabase;
import dev.holdpoint.testing.TestNode;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Unmodified SDK servers ask, and the process that holds their streams is killed. Twenty minutes later, by its clock,
 * another node takes the answers.
 */
class KilledNodeIT {

    private record Paused(Application application, int effectsBefore, JsonNode call) {}

    private static final Map<String, Paused> PAUSED = new HashMap<>();

    private static TestNode survivor;

    @BeforeAll
    static void askAndKill() {
        TestDatabase database = TestDatabase.create();
        survivor = TestNode.start(database, PatientNode.SETTING);
        try (JarNode doomed = JarNode.on(database).patient()
                .with("HOLDPOINT_CONNECTOR_HEAD_WAIT", PatientNode.HEAD_WAIT).launch()) {
            List<String> cases = List.of("TYPESCRIPT_1 form", "PYTHON_1 form", "JAVA form",
                    "TYPESCRIPT_1_RESUMABLE related_form", "GO_SESSIONS form", "TYPESCRIPT_2 form",
                    "PYTHON_1_TASKS task",
                    "EVERYTHING trigger-elicitation-request");
            // The peers start while the node does.
            cases.forEach(name -> peerOf(name).url());
            doomed.awaitReady();
            for (String name : cases) {
                Peers peer = peerOf(name);
                Application application = Application.using(survivor, peer.url(), Map.of());
                int before = peer == Peers.EVERYTHING ? 0 : application.effects();
                PAUSED.put(name, new Paused(application, before,
                        application.on(doomed).call(name.substring(name.indexOf(' ') + 1))));
            }
            doomed.kill();
        }
        survivor.clock().advance(Duration.ofMinutes(20));
    }

    @AfterAll
    static void stop() {
        survivor.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"TYPESCRIPT_1 form", "PYTHON_1 form", "JAVA form"})
    void whereTheStreamIsGoneTheActionRunsOnceInAConfirmedRerun(String name) {
        Paused paused = PAUSED.get(name);
        Application application = paused.application;

        assertThat(said(application.acceptWithRerun(paused.call))).isEqualTo("ok");
        assertThat(application.effects()).isEqualTo(paused.effectsBefore + 1);
        assertThat(said(application.read(paused.call))).isEqualTo("ok");
        assertThat(trail(paused)).containsSubsequence("call.started", "input_request.created",
                "input_request.needs_rerun", "call.rerun", "call.completed").containsOnlyOnce("input_request.accepted");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TYPESCRIPT_1_RESUMABLE related_form", "GO_SESSIONS form", "TYPESCRIPT_2 form",
            "PYTHON_1_TASKS task"})
    void whereTheCallCanBeTakenUpNothingRunsAgain(String name) {
        Paused paused = PAUSED.get(name);

        assertThat(said(paused.application.accept(paused.call))).isEqualTo("ok");
        assertThat(paused.application.effects()).isEqualTo(paused.effectsBefore + 1);
        assertThat(trail(paused)).contains("call.completed").doesNotContain("call.rerun");
    }

    /** It primes its streams, and then refuses to resume them. */
    @Test
    void everythingIsFoundOutBeforeItsAnswerIsSent() {
        Paused paused = PAUSED.get("EVERYTHING trigger-elicitation-request");
        ObjectNode answer = Json.object().put("action", "accept").set("values", Json.object().put("name", "Ada"));

        paused.application.answer(paused.call, answer).expectProblem(409, "rerun_confirmation_required");
        assertThat(paused.application.answer(paused.call, answer.put("rerun", true)).at("/call/result").toString())
                .contains("Name: Ada");
    }

    private static Peers peerOf(String name) {
        return Peers.valueOf(name.substring(0, name.indexOf(' ')));
    }

    /** The types of the call's events, none of which may hold the question or the answer. */
    private static List<String> trail(Paused paused) {
        String path = "/events?callId=" + paused.call.get("id").asString();
        JsonNode events = await().atMost(Duration.ofSeconds(60)).until(
                () -> paused.application.tenant().mcp().get(path).at("/events"),
                feed -> feed.toString().contains("call.completed"));
        assertThat(events.toString()).doesNotContain("\"ok\"", "Go ahead?");
        return events.valueStream().map(event -> event.get("type").asString()).toList();
    }
}
