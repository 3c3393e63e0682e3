package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.facade.Guest;
import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedModel;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HeldMemoryTest {

    private static final int MORE_THAN_FIT = 200;

    @AutoClose
    private static final TestNode NODE = TestNode.start("holdpoint.limits.held-memory=8MB");

    @ParameterizedTest
    @EnumSource
    void whatStaysForLongIsRefusedInTheEndButNotAnAnswerOrAnotherTenant(Hoard.Kind kind) throws IOException {
        try (var hoard = new Hoard(NODE, kind); var server = ScriptedServer.legacy()) {
            assertThat(hoard.takeAll(MORE_THAN_FIT)).contains("limit of 8 MiB", "larger heap",
                    kind == Hoard.Kind.INBOX_POLLS ? "too_many_polls" : "node_full");

            Agent other = Agent.of(NODE.newTenant(), server);
            other.finish(other.pause("bob"));
            hoard.answer();
        }
    }

    @Test
    void aRepeatGetsItsCallAndARefusedCallWasNeverSent() throws IOException {
        try (var hoard = new Hoard(NODE, Hoard.Kind.FEED_STREAMS)) {
            TestClient agent = hoard.tenant().agent();
            Map<String, Object> large = Map.of("endpoint", "tools", "tool", "act", "subject", "eve", "arguments",
                    Map.of("text", "x".repeat(1 << 20)));
            String first = agent.header("Idempotency-Key", "1").post("/calls", large).expect(200).text("/id");
            Hoard.patiently().until(() -> Hoard.heldBytes(NODE) == 0);
            hoard.takeAll(MORE_THAN_FIT);

            agent.header("Idempotency-Key", "2").post("/calls", large).expectProblem(503, "node_full");

            assertThat(agent.header("Idempotency-Key", "1").post("/calls", large).text("/id")).isEqualTo(first);
            assertThat(agent.get("/calls?subject=eve").at("/calls")).hasSize(1);
            hoard.answer();
        }
    }

    @Test
    void aStandingStreamCountsToo() {
        try (var server = ScriptedServer.legacy()) {
            Agent agent = Agent.of(NODE.newTenant(), server);
            var paused = agent.pause("ada");

            Hoard.patiently().until(() -> Hoard.heldBytes(NODE) >> 10, weight -> weight >= 76 && weight < 80);

            agent.finish(paused);
            Hoard.patiently().until(() -> Hoard.heldBytes(NODE) == 0);
        }
    }

    @Test
    void theToolsOfAResponseCountToo() {
        try (var server = ScriptedServer.modern(); var model = new ScriptedModel()) {
            server.tool("wordy", "{\"description\":\"" + "x".repeat(5 << 20) + "\"}", _ -> null);
            TestTenant tenant = NODE.newTenant();
            TestClient instance = tenant.api().under(tenant.instancePath());
            instance.put("/mcp/endpoints/tools", Map.of("url", server.url())).expect(201);
            instance.put("/model", Map.of("baseUrl", model.baseUrl())).expect(200);

            var held = new AtomicLong();
            model.then((request, reply) -> {
                held.set(Hoard.heldBytes(NODE));
                ScriptedModel.obey(request, reply);
            });

            instance.post("/responses", Map.of("model", "m", "input", "Hello", "tools",
                    List.of(Map.of("type", "mcp", "server_label", "tools")))).expect(200);

            assertThat(held).hasValueGreaterThan(5 << 20);
            Hoard.patiently().until(() -> Hoard.heldBytes(NODE) == 0);
        }
    }

    @Test
    void theOtherDoorsTakeAnswersToo() throws IOException {
        try (var hoard = new Hoard(NODE, Hoard.Kind.FEED_STREAMS); var model = new ScriptedModel()) {
            TestTenant tenant = hoard.tenant();
            TestClient instance = tenant.api().under(tenant.instancePath());
            instance.put("/model", Map.of("baseUrl", model.baseUrl())).expect(200);
            var tools = List.of(Map.of("type", "mcp", "server_label", "tools", "require_approval", "always"));
            var asked = instance.post("/responses", Map.of("model", "m", "input", "call tools__act {}", "tools", tools))
                    .expect(200);
            var guest = new Guest(Revision.V2026_07_28, Guest.ASKABLE, tenant.api().under("/mcp/assistant/tools"));

            var confirmed = guest.converse("confirm", _ -> {
                Hoard.patiently().until(() -> Hoard.heldBytes(NODE) == 0);
                hoard.takeAll(MORE_THAN_FIT);
                return Guest.json("{'action':'accept','content':{'reason':'because'}}");
            });
            var approved = instance.post("/responses", Map.of("model", "m", "tools", tools, "previous_response_id",
                    asked.text("/id"), "input", List.of(Map.of("type", "mcp_approval_response", "approve", true,
                            "approval_request_id", asked.text("/output/1/id")))));

            assertThat(Guest.text(confirmed)).isEqualTo("done");
            assertThat(approved.expect(200).text("/output/0/output")).isEqualTo("done");
        }
    }
}
