package dev.holdpoint.facade;

import static dev.holdpoint.facade.Guest.accept;
import static dev.holdpoint.facade.Guest.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A request that cannot stay with its call names the call, or the agent would start a second one. */
class InterruptionTest {

    private static final String NOT_AGAIN = "Do not call the tool again";

    @Test
    void aKeyThatLapsesDuringTheWaitLeavesTheCallToTheNextKey() {
        try (var stage = Stage.with(ScriptedServer.modern())) {
            TestResponse key = stage.tenant().api().post("/v1/keys",
                    Map.of("name", "Brief", "scopes", List.of("call")));
            Heard heard = new Guest(Revision.V2026_07_28, "{}", stage.door("/shop").bearer(key.text("/apiKey")))
                    .call("slow");
            stage.tenant().api().delete("/v1/keys/" + key.text("/id")).expect(204);

            JsonNode result = heard.result();

            String callId = stage.tenant().mcp().get("/calls").text("/calls/0/id");
            assertThat(result.path("isError").asBoolean()).isTrue();
            assertThat(text(result)).contains("revoked or has expired", callId, NOT_AGAIN);
            assertThat(result.path("_meta").path(Results.CALL).path("callId").asString()).isEqualTo(callId);
            stage.server().finishSlowCalls();
            assertThat(text(waitFor(stage.mute(Revision.V2026_07_28), callId).result())).isEqualTo("done");
            assertThat(stage.server().calls()).hasSize(1);
        }
    }

    @Test
    void aRetryOrAResumedStreamThatCannotReadItsCallNamesIt() {
        try (TestNode node = TestNode.start(); var stage = Stage.on(node, ScriptedServer.modern())) {
            Guest modern = stage.askable(Revision.V2026_07_28);
            Heard first = modern.call("confirm");
            JsonNode round = first.result();
            String callId = stage.pending().path("callId").asString();
            Guest legacy = stage.askable(Revision.V2025_11_25);
            Heard broken = waitFor(legacy, callId);
            broken.next("elicitation/create");
            broken.close();

            node.jdbc().sql("alter table input_request rename to unreadable").update();
            List<JsonNode> results = List.of(legacy.resume(broken).result(),
                    modern.retry(first, round, Json.object().set("confirm", accept("{'reason':'because'}"))).result());
            node.jdbc().sql("alter table unreadable rename to input_request").update();

            assertThat(results).allSatisfy(result -> assertThat(text(result)).contains(callId, NOT_AGAIN));
            assertThat(text(modern.converse(waitFor(modern, callId), _ -> accept("{'reason':'because'}"))))
                    .isEqualTo("done");
            assertThat(stage.server().effects()).hasSize(1);
        }
    }

    private static Heard waitFor(Guest guest, String callId) {
        return guest.call("wait_for_call", "{'callId':'" + callId + "'}");
    }
}
