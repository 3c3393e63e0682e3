package dev.holdpoint.facade;

import static dev.holdpoint.facade.Guest.json;
import static dev.holdpoint.facade.Guest.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A client that cannot be asked is told so, and a model may answer only in continuation mode. */
class PausingTest {

    private static final String ACCEPT = "{'action':'accept','values':{'reason':'widget'}}";

    private final Stage stage = Stage.with(ScriptedServer.legacy());

    @AfterEach
    void close() {
        stage.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            V2025_03_26 | {}                           | answer | text/event-stream
            V2026_07_28 | {}                           | answer | text/event-stream
            V2025_11_25 | {"elicitation":{"url":{}}}   | answer | text/event-stream
            V2025_11_25 | {"elicitation":{}}           | answer | application/json
            V2025_11_25 | {"elicitation":{}}           | call   | text/event-stream
            V2026_07_28 | {"elicitation":{}}           | call   | text/event-stream
            """)
    void aClientThatCannotBeAskedIsToldAndWaits(Revision client, String capabilities, String scope, String accept) {
        var guest = new Guest(client, capabilities, stage.door("/shop").header("Accept", "application/json, " + accept)
                .bearer(scope.equals("call") ? stage.tenant().agentKey() : stage.tenant().apiKey()));

        JsonNode paused = guest.call("confirm").result();

        String callId = stage.pending().path("callId").asString();
        assertThat(paused.path("isError").asBoolean()).isTrue();
        assertThat(text(paused)).contains("paused", "do not report it as done", callId,
                "/console/instances/assistant/requests/" + stage.pending().path("id").asString());
        assertThat(text(guest.call("wait_for_call", "{'callId':'" + callId + "','timeoutSeconds':0}").result()))
                .contains("paused");
        var waiting = CompletableFuture.supplyAsync(
                () -> guest.call("wait_for_call", "{'callId':'" + callId + "'}").result(),
                Thread::startVirtualThread);
        stage.answerElsewhere(ACCEPT);
        assertThat(text(waiting.join())).isEqualTo("done");
        assertThat(stage.server().effects()).hasSize(1);
    }

    @Test
    void aQuestionThatCameUpBetweenTwoWaitsIsToldAtOnceAndThenWaitedOut() {
        stage.consent("confirm", "ask");
        Guest guest = stage.mute(Revision.V2025_11_25);
        guest.call("confirm").result();
        stage.answerElsewhere("{'action':'accept'}");
        String waiting = "{'timeoutSeconds':60,'callId':" + stage.pending().get("callId") + "}";

        assertThat(text(guest.call("wait_for_call", waiting).result())).contains(stage.pending().path("id").asString());
        Heard second = guest.call("wait_for_call", waiting);
        stage.answerElsewhere(ACCEPT);

        assertThat(text(second.result())).isEqualTo("done");
    }

    @Test
    void aModelReachesOnlyItsOwnSubjectsCalls() {
        Function<String, Guest> as = subject -> new Guest(Revision.V2025_11_25, "{}",
                stage.door("/shop?continuations=true").header("Holdpoint-Subject", subject));
        as.apply("ada").call("confirm").result();
        String ids = "{'action':'decline','callId':" + stage.pending().get("callId") + ",'continuationId':"
                + stage.pending().get("id") + "}";

        for (Guest other : List.of(as.apply("eve"), continuing())) {
            assertThat(List.of("wait_for_call", "cancel_call", "continue_call"))
                    .allSatisfy(tool -> assertThat(text(other.call(tool, ids).result())).startsWith("No such"));
        }

        stage.awaitCall("input_required");
        assertThat(text(as.apply("ada").call("cancel_call", ids).result())).contains("cancelled");
        stage.awaitCall("cancelled");
    }

    @Test
    void aKeyWithoutAnswerCannotAnswerByAnyWay() {
        Guest askable = stage.askable(Revision.V2025_11_25);
        Heard heard = askable.call("confirm");
        JsonNode ask = heard.next("elicitation/create");
        TestClient agent = stage.door("/shop?continuations=true").bearer(stage.tenant().agentKey());

        agent.post("", new Message.Success(ask.get("id"), Guest.accept("{'reason':'x'}")).bytes()).expect(403);
        Guest model = new Guest(Revision.V2026_07_28, Guest.ASKABLE, agent);
        assertThat(text(
                model.call("continue_call", "{'action':'decline','continuationId':" + stage.pending().get("id") + "}")
                        .result()))
                .contains("'answer'");
        assertThat(text(model.send("tools/call",
                "{'name':'confirm','inputResponses':{'input':" + Guest.accept("{'reason':'x'}") + "}}").result()))
                .contains("paused");

        assertThat(stage.server().openAsks()).isEqualTo(2);
        heard.close();
    }

    @Test
    void samplingThatA2026ClientLacksIsItsErrorAndEndsTheCall() {
        JsonNode error = stage.mute(Revision.V2026_07_28).call("sample").error();

        assertThat(error.path("code").asInt()).isEqualTo(ErrorCodes.MISSING_CAPABILITY);
        assertThat(error.at("/data/requiredCapabilities")).isEqualTo(json("{'sampling':{}}"));
        stage.awaitCall("cancelled");
    }

    @Test
    void aHeldAskEndsAtItsDeadline() {
        Heard heard = stage.askable(Revision.V2025_11_25).call("confirm");
        heard.next("elicitation/create");

        TestNode.shared().clock().advance(Duration.ofMinutes(31));

        heard.next("notifications/cancelled");
        assertThat(heard.result().path("_meta").path(Results.CALL).path("status").asString()).isEqualTo("expired");
        assertThat(stage.server().effects()).isEmpty();
    }

    @Test
    void aContinuationIsValidOutputAndTheAuditNamesTheModel() {
        stage.server().tool("typed", """
                {"outputSchema":{"type":"object","additionalProperties":false,"required":["n"],
                 "properties":{"n":{"$ref":"#/$defs/count"}},"$defs":{"count":{"type":"integer"}}}}""", call -> {
            call.log("about to ask");
            JsonNode answer = call.ask(ToolCall.form("How many?", """
                    {"type":"object","properties":{"n":{"type":"integer"}},"required":["n"]}"""));
            return ToolCall.text("ok").set("structuredContent", answer.get("content"));
        });
        Guest guest = continuing();
        var schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(guest.definition("typed").get("outputSchema"));

        JsonNode paused = guest.call("typed").result().path("structuredContent");
        String answering = "{'continuationId':" + paused.at("/holdpoint/continuationId")
                + ",'action':'accept','values':";
        JsonNode mistaken = guest.call("continue_call", answering + "{'n':'many'}}").result();
        JsonNode result = guest.call("continue_call", answering + "{'n':5}}").result();

        assertThat(paused.at("/holdpoint/questions/0/kind").asString()).isEqualTo("form");
        assertThat(paused.at("/holdpoint/logs/0/data").asString()).isEqualTo("about to ask");
        assertThat(text(mistaken)).contains("n: ").doesNotContain("many");
        assertThat(result.path("structuredContent")).isEqualTo(json("{'n':5}"));
        assertThat(schema.validate(paused)).isEmpty();
        assertThat(schema.validate(result.path("structuredContent"))).isEmpty();
        assertThat(schema.validate(json("{'n':'five'}"))).isNotEmpty();
        Guest.patiently().untilAsserted(() -> assertThat(stage.tenant().mcp().get("/events").at("/events"))
                .filteredOn(event -> event.path("type").asString().equals("input_request.accepted")).singleElement()
                .satisfies(event -> assertThat(event.path("actor").asString()).startsWith("model:")));
    }

    @Test
    void aModelCanNeitherApproveNorConfirmARerun() {
        Guest guest = continuing();
        JsonNode approval = guest.call("wipe").result().at("/structuredContent/holdpoint");
        JsonNode late = guest.call("confirm").result().at("/structuredContent/holdpoint");
        stage.server().timeOutAsks();
        Guest.patiently().until(() -> stage.tenant().mcp().get("/input-requests/" + late.path("requestId").asString())
                .at("/needsRerun").asBoolean());

        assertThat(approval.has("continuationId")).isFalse();
        assertThat(List.of(approval, late)).allSatisfy(paused -> assertThat(text(guest.call("continue_call",
                "{'action':'accept','rerun':true,'continuationId':" + paused.get("requestId") + "}").result()))
                .contains("Only a person"));
        assertThat(stage.server().effects()).isEmpty();
    }

    private Guest continuing() {
        return new Guest(Revision.V2025_11_25, "{}", stage.door("/shop?continuations=true"));
    }
}
