package dev.holdpoint.facade;

import static dev.holdpoint.facade.Guest.accept;
import static dev.holdpoint.facade.Guest.json;
import static dev.holdpoint.facade.Guest.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Questions reach a client that can be asked, whatever the eras of client and server. */
class AskingTest {

    private static final String ERAS = "dev.holdpoint.facade.Stage#eras";
    private static final JsonNode REASON = accept("{'reason':'because'}");

    @ParameterizedTest
    @MethodSource(ERAS)
    void aFormIsAskedAndItsAnswerReachesTheServer(Revision client, Revision server) {
        try (var stage = Stage.with(ScriptedServer.speaking(server))) {
            JsonNode result = stage.askable(client).converse("confirm", ask -> {
                assertThat(ask.at("/params/message").asString()).isEqualTo("Go ahead?");
                assertThat(stage.server().effects()).isEmpty();
                return REASON;
            });

            assertThat(result.path("structuredContent")).isEqualTo(REASON);
            assertThat(stage.server().effects()).hasSize(1);
        }
    }

    @ParameterizedTest
    @MethodSource(ERAS)
    void severalRoundsSeveralFormsAndTasksAllComplete(Revision client, Revision server) {
        try (var stage = Stage.with(ScriptedServer.speaking(server))) {
            Guest guest = stage.askable(client);
            Function<JsonNode, JsonNode> echoing = ask -> {
                ObjectNode content = Json.object();
                ask.at("/params/requestedSchema/properties").propertyNames().forEach(name -> content.put(name, name));
                return accept(content.toString());
            };

            assertThat(text(guest.converse("twice", echoing))).isEqualTo("done");
            assertThat(text(guest.converse("task", echoing))).isEqualTo("done");
            JsonNode several = guest.converse("several", echoing).path("structuredContent");

            boolean merged = client.isLegacy() && !server.isLegacy();
            assertThat(several.at("/second/content"))
                    .isEqualTo(json("{'reason':'" + (merged ? "2." : "") + "reason'}"));
            assertThat(stage.server().effects()).hasSize(3);
        }
    }

    @ParameterizedTest
    @MethodSource(ERAS)
    void aDeclineGoesToTheServerAndACancelEndsTheCall(Revision client, Revision server) {
        try (var stage = Stage.with(ScriptedServer.speaking(server))) {
            Guest guest = stage.askable(client);

            assertThat(text(guest.converse("confirm", _ -> json("{'action':'decline'}")))).isEqualTo("decline");
            JsonNode cancelled = guest.converse("confirm", _ -> json("{'action':'cancel'}"));

            assertThat(cancelled.path("isError").asBoolean()).isTrue();
            assertThat(text(cancelled)).contains("did not complete");
            assertThat(stage.server().effects()).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource(ERAS)
    void samplingRootsAndLinksPassThrough(Revision client, Revision server) {
        try (var stage = Stage.with(ScriptedServer.speaking(server))) {
            Guest guest = stage.askable(client);
            JsonNode sampled = json("{'role':'assistant','content':{'type':'text','text':'hi'},'model':'m'}");
            var asked = new ArrayList<String>();

            assertThat(json(text(guest.converse("sample", _ -> sampled)))).isEqualTo(sampled);
            assertThat(text(guest.converse("roots", _ -> json("{'roots':[{'uri':'file:///a'}]}"))))
                    .contains("file:///a");
            assertThat(text(guest.converse("url", ask -> {
                asked.add(ask.at("/params/url").asString("a form"));
                return json("{'action':'accept'}");
            }))).isEqualTo("done");

            // A legacy client accepts on opening a link, which is too early for a server that is then called again.
            assertThat(asked).containsExactlyElementsOf(client.isLegacy() && !server.isLegacy()
                    ? List.of("https://example.com/connect", "a form")
                    : List.of("https://example.com/connect"));
        }
    }

    @ParameterizedTest
    @MethodSource(ERAS)
    void aLateAnswerIsAskedAgainBeforeAnythingRunsAgain(Revision client, Revision server) {
        try (var stage = Stage.with(ScriptedServer.speaking(server))) {
            var messages = new ArrayList<String>();

            JsonNode result = stage.askable(client).converse("confirm", ask -> {
                messages.add(ask.at("/params/message").asString());
                assertThat(stage.server().effects()).isEmpty();
                if (messages.size() == 1) {
                    stage.server().timeOutAsks();
                    Guest.patiently().until(() -> !server.isLegacy() || stage.pending().path("needsRerun").asBoolean());
                }
                return REASON;
            });

            assertThat(messages).hasSize(2).last().asString().contains("runs the tool again").endsWith("Go ahead?");
            assertThat(text(result)).isEqualTo("done");
            assertThat(stage.server().effects()).hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_06_18", "V2025_11_25", "V2026_07_28"})
    void anApprovalIsAFormThatShowsTheArgumentsAndCanBeRemembered(Revision client) {
        try (var stage = Stage.with(ScriptedServer.modern())) {
            var guest = new Guest(client, "{'elicitation':{}}", stage.door("").header("Holdpoint-Subject", "ada"));

            JsonNode declined = guest.converse("shop__wipe", _ -> json("{'action':'decline'}"));
            assertThat(declined.path("isError").asBoolean()).isTrue();
            assertThat(stage.server().calls()).isEmpty();

            JsonNode approved = guest.converse(guest.call("shop__wipe", "{'disk':'sda'}"), ask -> {
                assertThat(ask.at("/params/message").asString()).contains("wipe", "destructive", "sda");
                return accept("{'remember':'always'}");
            });
            assertThat(text(approved)).isEqualTo("done");
            assertThat(text(guest.call("shop__wipe").result())).isEqualTo("done");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void aMistakeIsAskedAgainAndAStubbornOneLeavesTheCallPaused(Revision client) {
        try (var stage = Stage.with(ScriptedServer.modern())) {
            Guest guest = stage.askable(client);
            var messages = new ArrayList<String>();

            JsonNode paused = guest.converse("confirm", ask -> {
                messages.add(ask.at("/params/message").asString());
                return accept("{}");
            });

            assertThat(messages).hasSize(3).last().asString().contains("reason: This field is required.");
            assertThat(text(paused)).contains("paused", stage.pending().path("id").asString());
            Heard waiting = guest.call("wait_for_call", "{'callId':" + stage.pending().path("callId") + "}");
            assertThat(text(guest.converse(waiting, _ -> REASON))).isEqualTo("done");
        }
    }

    @Test
    void aQuestionAnsweredElsewhereIsWithdrawnFromALegacyClient() {
        try (var stage = Stage.with(ScriptedServer.legacy())) {
            Guest guest = stage.askable(Revision.V2025_11_25);
            Heard heard = guest.call("confirm");
            JsonNode ask = heard.next("elicitation/create");

            stage.answerElsewhere("{'action':'accept','values':{'reason':'widget'}}");

            assertThat(heard.next("notifications/cancelled").at("/params/requestId")).isEqualTo(ask.get("id"));
            assertThat(heard.result().at("/structuredContent/content/reason").asString()).isEqualTo("widget");
            guest.respond(ask, REASON);
            assertThat(stage.server().effects()).hasSize(1);
        }
    }

    @Test
    void aClientsErrorIsNobodysDecision() {
        try (var stage = Stage.with(ScriptedServer.legacy())) {
            Guest guest = stage.askable(Revision.V2025_11_25);
            Heard heard = guest.call("confirm");

            guest.refuse(heard.next("elicitation/create"), ErrorCodes.INTERNAL_ERROR);

            assertThat(text(heard.result())).contains("paused", stage.pending().path("id").asString());
            assertThat(stage.server().openAsks()).isEqualTo(1);
        }
    }

    @Test
    void aReplayedRetryGetsTheSameOutcomeAndRunsNothing() {
        try (var stage = Stage.with(ScriptedServer.modern())) {
            Guest guest = stage.askable(Revision.V2026_07_28);
            Heard first = guest.call("confirm");
            JsonNode round = first.result();
            JsonNode result = guest.retry(first, round, Json.object().set("confirm", REASON)).result();

            JsonNode replayed = guest.retry(first, round, Json.object().set("confirm", accept("{'reason':'other'}")))
                    .result();

            assertThat(replayed).isEqualTo(result);
            assertThat(stage.server().calls()).hasSize(2);
            assertThat(stage.server().effects()).hasSize(1);
        }
    }

    @Test
    void aRequestStateIsGoodOnlyForItsKeySubjectAndParams() {
        try (var stage = Stage.with(ScriptedServer.modern())) {
            Guest guest = stage.askable(Revision.V2026_07_28);
            Heard first = guest.call("confirm", "{'amount':1}");
            JsonNode round = first.result();
            JsonNode responses = Json.object().set("confirm", REASON);
            Function<TestClient, Guest> at = door -> new Guest(Revision.V2026_07_28, Guest.ASKABLE, door);

            assertThat(List.of(
                    at.apply(stage.door("/shop").bearer(stage.tenant().newKey("call", "answer"))).retry(first, round,
                            responses),
                    at.apply(stage.door("/shop").header("Holdpoint-Subject", "eve")).retry(first, round, responses),
                    guest.retry(guest.call("echo", "{'amount':1}"), round, responses),
                    guest.retry(guest.call("confirm", "{'amount':2}"), round, responses),
                    guest.retry(first, Json.object().put("requestState", "A" + round.path("requestState").asString()),
                            responses)))
                    .allSatisfy(heard -> assertThat(heard.error().at("/data/reason").asString())
                            .isEqualTo("invalid_request_state"));
            assertThat(stage.server().effects()).isEmpty();
        }
    }

    @Test
    void responsesSentInAdvanceCountForAServersQuestionButNeverForAnApproval() {
        try (var stage = Stage.with(ScriptedServer.modern())) {
            Guest guest = stage.askable(Revision.V2026_07_28);
            String responses = "'inputResponses':{'approval':{'action':'accept'},'confirm':" + REASON + "}";

            assertThat(guest.send("tools/call", "{'name':'wipe'," + responses + "}").result().path("inputRequests")
                    .propertyNames()).containsExactly("approval");
            assertThat(text(guest.send("tools/call", "{'name':'confirm'," + responses + "}").result()))
                    .isEqualTo("done");
            assertThat(stage.server().calls().getFirst().text()).doesNotContain("because");
        }
    }

    @Test
    void responsesSentInAdvanceWaitForAServerThatIsSlowToAsk() {
        try (var stage = Stage.with(ScriptedServer.modern())) {
            var mayAsk = new CompletableFuture<Void>();
            stage.server().tool("ponder", call -> {
                mayAsk.join();
                return ToolCall.text(call.ask(ToolCall.link("Connect", "https://example.com/connect")).path("action")
                        .asString());
            });

            // The response's head comes only once the door has waited for a pulse.
            Heard heard = stage.askable(Revision.V2026_07_28).send("tools/call",
                    "{'name':'ponder','inputResponses':{'confirm':{'action':'accept'}}}");
            mayAsk.complete(null);

            JsonNode result = heard.result();
            assertThat(result.path("resultType").asString()).as("%s", result).isEqualTo("complete");
            assertThat(text(result)).isEqualTo("accept");
        }
    }
}
