package dev.holdpoint.interop;

import static dev.holdpoint.interop.Application.question;
import static dev.holdpoint.interop.Application.said;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Each SDK's server, with each way of asking that it has. This is the matrix of docs/servers.md. */
class SdkMatrixIT {

    /** The peer, the endpoint's pin, the revision that is then spoken, and the tools. */
    private static final String MATRIX = """
            TYPESCRIPT_1           auto       2025-11-25 form related_form url links task sampling roots
            TYPESCRIPT_1           2025-06-18 2025-06-18 form sampling roots
            TYPESCRIPT_1           2025-03-26 2025-03-26 form sampling roots
            TYPESCRIPT_1_JSON      auto       2025-11-25 form url links sampling roots
            TYPESCRIPT_1_RESUMABLE auto       2025-11-25 form related_form url links task sampling roots
            TYPESCRIPT_2           auto       2026-07-28 form url task sampling roots
            TYPESCRIPT_2_SESSIONS  auto       2025-11-25 form url links sampling roots
            PYTHON_1               auto       2025-11-25 form url links sampling roots
            PYTHON_1_TASKS         auto       2025-11-25 task
            PYTHON_2               auto       2026-07-28 form url sampling roots
            PYTHON_2               2025-11-25 2025-11-25 form in_band_form url links sampling roots
            FASTMCP                auto       2025-11-25 form url sampling roots
            GO                     auto       2026-07-28 form url sampling roots
            GO_SESSIONS            auto       2025-11-25 form url links sampling roots
            JAVA                   auto       2025-11-25 form url links sampling roots
            """;

    static Stream<Arguments> cells() {
        return MATRIX.lines().map(line -> List.of(line.split(" +"))).flatMap(row -> row.stream().skip(3)
                .map(tool -> Arguments.of(row.get(0), row.get(1), row.get(2), tool)));
    }

    static Stream<Arguments> forms() {
        return cells().filter(cell -> cell.get()[3].toString().matches(".*form|task"));
    }

    @ParameterizedTest
    @MethodSource("cells")
    void theAnswerReachesTheToolWhichActsOnce(Peers peer, String pin, String revision, String tool) {
        Application application = using(peer, pin);
        int before = application.effects();

        JsonNode call = application.call(tool);
        assertThat(question(call).get("kind").asString()).isEqualTo(switch (tool) {
            case "url", "links" -> "url";
            case "sampling", "roots" -> tool;
            default -> "form";
        });
        assertThat(said(application.accept(call))).isEqualTo("ok");
        assertThat(application.effects()).isEqualTo(before + 1);
        assertThat(application.revision()).isEqualTo(revision);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void neitherADeclineNorACancelActs(Peers peer, String pin, String revision, String tool) {
        Application application = using(peer, pin);
        int before = application.effects();

        assertThat(said(application.answer(application.call(tool), "decline"))).isEqualTo("decline");
        assertThat(application.answer(application.call(tool), "cancel").get("status").asString())
                .isEqualTo("cancelled");
        assertThat(application.effects()).isEqualTo(before);
    }

    /** The Java SDK asks on the call's own stream, so waiting longer for its GET stream would only cost time. */
    private static Application using(Peers peer, String pin) {
        TestNode node = peer == Peers.JAVA ? TestNode.shared() : PatientNode.shared();
        return Application.using(node, peer.url(), Map.of("protocolVersion", pin));
    }
}
