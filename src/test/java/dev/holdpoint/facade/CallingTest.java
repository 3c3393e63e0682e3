package dev.holdpoint.facade;

import static dev.holdpoint.facade.Guest.json;
import static dev.holdpoint.facade.Guest.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.HeaderValues;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Listing and calling, and the rules of the transport. */
class CallingTest {

    private final Stage stage = Stage.with(ScriptedServer.modern());

    @AfterEach
    void close() {
        stage.close();
    }

    @ParameterizedTest
    @EnumSource
    void aPlainCallIsPlainJsonAndPassesUnchanged(Revision client) {
        String arguments = "{'big':123456789012345678901234567890,'price':1.10,'name':'Zoë 世界'}";
        Guest guest = new Guest(client, "{}", stage.door("").header("Holdpoint-Subject", HeaderValues.encode("Zoë"))
                .header("Holdpoint-Conversation", "c-1").header("Accept", "application/json"));

        Heard heard = guest.call("shop__echo", arguments);

        JsonNode result = heard.result();
        assertThat(heard.header("Content-Type")).isEqualTo("application/json");
        assertThat(result.path("structuredContent").toString()).isEqualTo(json(arguments).toString());
        assertThat(result.has("resultType")).isEqualTo(!client.isLegacy());
        TestResponse call = stage.tenant().mcp()
                .get("/calls/" + result.path("_meta").path(Results.CALL).path("callId").asString());
        assertThat(List.of(call.text("/subject"), call.text("/conversation"), call.text("/tool")))
                .containsExactly("Zoë", "c-1", "echo");
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void deniedToolsAndDeadEndpointsAreLeftOut(Revision client) {
        stage.consent("act", "deny");
        try (var dead = ScriptedServer.legacy()) {
            stage.register("dead", dead.url());
        }
        Guest guest = new Guest(client, "{}", stage.door(""));

        assertThat(guest.toolNames()).contains("shop__echo", "wait_for_call", "cancel_call")
                .doesNotContain("shop__act", "continue_call").noneMatch(name -> name.startsWith("dead"));
        assertThat(guest.send("tools/list", "{}").result().at("/_meta/dev.holdpoint~1unavailable").propertyNames())
                .containsExactly("dead");
        assertThat(text(guest.call("shop__act").result())).contains("denies", "did not complete");
        assertThat(stage.server().calls()).isEmpty();
    }

    @Test
    void anEndpointThatHangsIsWaitedForOnceAndListedWhenItReplies() {
        var released = new CompletableFuture<Void>();
        try (var slow = ScriptedServer.modern().once("tools/list", request -> {
            released.join();
            request.result("{\"tools\":[{\"name\":\"late\",\"inputSchema\":{\"type\":\"object\"}}]}");
        })) {
            stage.register("slow", slow.url());
            Guest guest = new Guest(Revision.V2026_07_28, "{}", stage.door(""));
            Callable<String> why = () -> guest.send("tools/list", "{}").result()
                    .at("/_meta/dev.holdpoint~1unavailable/slow").asString("");

            Guest.patiently().until(why, cause -> cause.contains("yet to reply to an earlier request"));
            assertThat(slow.received("tools/list")).hasSize(1);

            released.complete(null);
            Guest.patiently().until(() -> guest.toolNames().stream().anyMatch(name -> name.startsWith("slow__")));
        } finally {
            released.complete(null);
        }
    }

    @Test
    void whatBelongsToTheServersHopIsNotListed() {
        stage.server().tool("routed", """
                {"inputSchema":{"type":"object","properties":{"region":{"type":"string","x-mcp-header":"Region"}}},
                 "outputSchema":{"type":"array"}}""",
                _ -> json("{'content':[],'structuredContent':[1]}"));
        Guest legacy = stage.mute(Revision.V2025_11_25);

        assertThat(legacy.definition("task").has("execution")).isFalse();
        assertThat(legacy.definition("routed").toString()).doesNotContain("x-mcp-header", "outputSchema");
        assertThat(stage.mute(Revision.V2026_07_28).definition("routed").has("outputSchema")).isTrue();
        assertThat(text(legacy.call("routed", "{'region':'eu'}").result())).isEqualTo("[1]");
        assertThat(stage.server().calls().getFirst().header("Mcp-Param-Region")).isEqualTo("eu");
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void errorsSayWhatIsWrong(Revision client) {
        stage.server().tool("broken", _ -> {
            throw new ToolCall.Refusal(4711, "Out of stock", json("{'left':0}"));
        });
        Guest guest = new Guest(client, "{}", stage.door(""));

        assertThat(guest.call("shop__broken").error())
                .isEqualTo(json("{'code':4711,'message':'Out of stock','data':{'left':0}}"));
        assertThat(List.of("shop__nothing", "nowhere__echo", "echo")).allSatisfy(
                name -> assertThat(guest.call(name).error().path("code").asInt()).isEqualTo(ErrorCodes.INVALID_PARAMS));
        assertThat(guest.send("prompts/list", "{}").error().path("message").asString()).contains("`enable`");
        assertThat(guest.send("no/such", "{}").status()).isEqualTo(client.isLegacy() ? 200 : 404);
    }

    @Test
    void theTransportRefusesWhatItCannotRead() {
        TestClient door = stage.door("");
        String ping = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}";

        assertThat(door.post("", "{oops").expect(400).at("/error/code").asInt()).isEqualTo(ErrorCodes.PARSE_ERROR);
        assertThat(door.post("", "[" + "0,".repeat(1 << 21) + "0]").expect(400).text("/error/message"))
                .contains("too densely");
        door.post("", "").expect(400);
        door.header(Mcp.SESSION_HEADER, "made-up").post("", ping).expect(404);
        door.header(Mcp.VERSION_HEADER, "1999-01-01").post("", ping).expect(400);
        door.header(Mcp.VERSION_HEADER, "2025-11-25").post("", "[" + ping + "]").expect(400);
        door.header("Accept", "text/event-stream").header("Last-Event-ID", "e30").get("").expect(400);
        door.header("Origin", "https://elsewhere.example").post("", ping).expect(403);
        door.bearer(stage.tenant().newKey("answer")).post("", ping).expectProblem(403, "missing_scope");
        door.bearer("wrong").post("", ping).expect(401);
        door.get("").expect(405);
        door.delete("").expect(405);
        assertThat(door.post("", "\uFEFF [" + ping + "," + ping + "]").expect(200).json()).hasSize(2);
    }

    @ParameterizedTest
    @MethodSource("dev.holdpoint.facade.Stage#eras")
    void progressAndLogsGoOnlyToAClientThatWantsThem(Revision client, Revision server) {
        try (var talking = Stage.with(ScriptedServer.speaking(server).tool("talk", call -> {
            call.progress(1, "half");
            call.log("working");
            return ToolCall.text("done");
        }))) {
            Guest guest = talking.mute(client);
            Heard heard = guest.send("tools/call",
                    "{'name':'talk','_meta':{'progressToken':7"
                            + (client.isLegacy() ? "" : ",'" + Mcp.LOG_LEVEL + "':'info'") + "}}");

            assertThat(heard.next("notifications/progress").at("/params/progressToken").asInt()).isEqualTo(7);
            assertThat(heard.next("notifications/message").at("/params/data").asString()).isEqualTo("working");
            assertThat(text(heard.result())).isEqualTo("done");

            if (client.isLegacy()) {
                guest.send("logging/setLevel", "{'level':'error'}").result();
            }
            assertThat(guest.call("talk").next().has("result")).isTrue();
        }
    }

    @Test
    void closingTheStreamCancelsUnder2026() {
        Heard heard = stage.mute(Revision.V2026_07_28).call("slow");
        Guest.patiently().until(() -> !stage.server().calls().isEmpty());

        heard.close();

        stage.awaitCall("outcome_unknown");
    }

    @Test
    void aLegacyClientCancelsByNotificationAndNotByHangingUp() {
        Guest guest = stage.askable(Revision.V2025_11_25);
        Heard heard = guest.call("confirm");
        heard.next("elicitation/create");
        heard.close();
        String cancellation = "{'requestId':" + heard.request().get("id") + "}";

        stage.askable(Revision.V2025_11_25).tell("notifications/cancelled", cancellation);
        stage.awaitCall("input_required");
        guest.tell("notifications/cancelled", cancellation);

        stage.awaitCall("cancelled");
    }

    @Test
    void aLongCallBecomesATask() {
        Guest guest = new Guest(Revision.V2026_07_28,
                "{'elicitation':{},'extensions':{'" + Mcp.TASKS_EXTENSION + "':{}}}", stage.door("/shop"));
        var finish = new CompletableFuture<String>();
        stage.server().tool("long", call -> {
            finish.join();
            return ToolCall.text(call.ask(ToolCall.form("Sure?", "{\"type\":\"object\",\"properties\":{}}"))
                    .path("action").asString());
        });

        JsonNode created = guest.call("long").result();
        finish.complete("now");

        assertThat(created.path("resultType").asString()).isEqualTo("task");
        String task = "'taskId':" + created.get("taskId");
        Function<String, JsonNode> once = status -> Guest.patiently().until(
                () -> guest.send("tasks/get", "{" + task + "}").result(),
                got -> got.path("status").asString().equals(status));
        String key = once.apply("input_required").path("inputRequests").propertyNames().iterator().next();
        assertThat(
                guest.send("tasks/update", "{" + task + ",'inputResponses':{'" + key + "':{'action':'maybe'}}}").error()
                        .path("message").asString())
                .contains("action");
        guest.send("tasks/update", "{" + task + ",'inputResponses':{'" + key + "':{'action':'accept'}}}").result();
        assertThat(text(once.apply("completed").path("result"))).isEqualTo("accept");
        assertThat(stage.mute(Revision.V2026_07_28).send("tasks/get", "{" + task + "}").error().path("code").asInt())
                .isEqualTo(ErrorCodes.MISSING_CAPABILITY);
    }

    @Test
    void aPausedCallThatCannotAskBecomesATaskThatSaysSo() {
        Guest guest = new Guest(Revision.V2026_07_28, "{'extensions':{'" + Mcp.TASKS_EXTENSION + "':{}}}",
                stage.door("/shop"));

        JsonNode created = guest.call("confirm").result();

        assertThat(created.path("statusMessage").asString()).contains("paused", stage.pending().path("id").asString());
        guest.send("tasks/cancel", "{'taskId':" + created.get("taskId") + "}").result();
        assertThat(
                guest.send("tasks/get", "{'taskId':" + created.get("taskId") + "}").result().path("status").asString())
                .isEqualTo("cancelled");
    }
}
