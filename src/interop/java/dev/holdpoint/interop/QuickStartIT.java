package dev.holdpoint.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class QuickStartIT {

    private static final Pattern SHELL_BLOCK = Pattern.compile("```sh\n(.*?)```", Pattern.DOTALL);

    @Test
    void thePagesCommandsTakeACallThroughItsApproval() throws Exception {
        String script = SHELL_BLOCK.matcher(Files.readString(Path.of("docs", "quick-start.md"))).results()
                .map(block -> block.group(1)).collect(Collectors.joining());
        TestNode node = TestNode.shared();
        try (var server = ScriptedServer.legacy()) {
            var shell = new ProcessBuilder("bash", "-euo", "pipefail", "-c", script).redirectErrorStream(true);
            shell.environment().putAll(Map.of("HOLDPOINT", node.url(), "OPERATOR_KEY", node.operatorKey(), "SERVER",
                    server.url(), "TOOL", "act"));
            Process running = shell.start();

            String printed = running.inputReader().readAllAsString();

            assertThat(running.waitFor()).as(printed).isZero();
            assertThat(printed).containsSubsequence("input_required", "accepted", "completed", "done");
            assertThat(server.effects()).singleElement().hasToString("{\"message\":\"Hello\"}");
        }
    }
}
