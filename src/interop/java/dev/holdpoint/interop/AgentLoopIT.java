package dev.holdpoint.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.Scratch;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedModel;
import dev.holdpoint.testing.servers.SdkServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Runs the programs of docs/agent-loop.md as they stand on the page. */
class AgentLoopIT {

    private static final String[] ARGUMENTS = {"billing", "ada & co", "call confirm {\"order\":1042}"};

    @AutoClose
    private final SdkServer server = SdkServer.start();
    @AutoClose
    private final ScriptedModel model = new ScriptedModel();

    @Test
    void python() throws IOException {
        refund(Peer.python("openai", program("python", Scratch.directory().resolve("agent.py"))));
    }

    /** The file must lie where Node finds the packages. */
    @Test
    void typeScript() throws IOException {
        refund(Peer.node(program("typescript", Peer.ROOT.resolve("node/target/agent.mts"))));
    }

    @Test
    void java() throws IOException {
        refund(Peer.java(program("java", Scratch.directory().resolve("Agent.java"))));
    }

    /** The call pauses twice, for an approval and for the server's own question. */
    private void refund(Peer agent) {
        TestTenant tenant = TestNode.shared().newTenant();
        tenant.mcp().put("/endpoints/billing", Map.of("url", server.url())).expect(201);
        tenant.mcp().put("/endpoints/billing/consent/wipe", Map.of("effect", "deny")).expect(200);
        model.then(ScriptedModel::obey);
        model.always((request, reply) -> reply.output(ScriptedModel.say("Told: " + request.toolOutputs().getLast())));
        agent.with("HOLDPOINT_URL", tenant.agent().base()).with("HOLDPOINT_AGENT_KEY", tenant.agentKey())
                .with("MODEL", "scripted").with("OPENAI_BASE_URL", model.baseUrl()).with("OPENAI_API_KEY", "none");

        try (agent) {
            var running = CompletableFuture.supplyAsync(agent::run, Thread::startVirtualThread);
            await().atMost(Duration.ofMinutes(5)).until(() -> running.isDone() || model.received().size() == 2);
            assertThat(running).as("an agent that waits, and said: %s", agent.output()).isNotDone();
            TestClient widget = tenant.mcp(tenant.browserToken(ARGUMENTS[1]));
            String approval = widget.get("/input-requests").text("/requests/0/id");
            String question = widget.post("/input-requests/" + approval, Map.of("action", "accept"))
                    .text("/call/inputRequest/id");
            widget.post("/input-requests/" + question, Map.of("action", "accept", "values", Map.of("reason", "Broken")))
                    .expect(200);

            Peer.Exit exit = running.join();
            assertThat(exit.status()).as(exit.output()).isZero();
            assertThat(exit.output().lines().filter(line -> line.startsWith("Told: "))).satisfiesExactly(
                    paused -> assertThat(paused).contains("input_required", "do not report it as done"),
                    ended -> assertThat(ended).contains("completed", "\"done\""));
        }
        assertThat(model.last().toolNames()).containsExactlyInAnyOrder("echo", "confirm");
        assertThat(server.effects()).extracting(JsonNode::toString).containsExactly("{\"order\":1042}");
    }

    /** Writes the page's one program in that language to the file, and returns its command line. */
    private static String[] program(String language, Path file) throws IOException {
        List<String> blocks = Pattern.compile("(?ms)^```" + language + "$(.*?)^```$")
                .matcher(Files.readString(Path.of("docs", "agent-loop.md"))).results().map(block -> block.group(1))
                .toList();
        assertThat(blocks).hasSize(1);
        Files.createDirectories(file.getParent());
        Files.writeString(file, blocks.getFirst());
        return Stream.concat(Stream.of(file.toString()), Stream.of(ARGUMENTS)).toArray(String[]::new);
    }
}
