package dev.holdpoint.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DemoTest {

    @Test
    void thePrintedCommandsTakeACallFromQuestionToResult() throws Exception {
        TestNode node = TestNode.shared();
        try (var shop = new Shop(node.url(), node.operatorKey())) {
            Process shell = new ProcessBuilder("bash", "-e", "-c", shop.commands()).redirectErrorStream(true).start();

            List<JsonNode> printed = shell.inputReader().lines().map(TestClient.JSON::readTree).toList();

            assertThat(shell.waitFor()).isZero();
            assertThat(printed).hasSize(4);
            assertThat(printed.get(1).at("/requests/0/questions/0/message").asString())
                    .isEqualTo("Refund order A-1001?");
            assertThat(printed.get(3).at("/result/content/0/text").asString())
                    .isEqualTo("Refunded order A-1001: Arrived damaged");
        }
    }
}
