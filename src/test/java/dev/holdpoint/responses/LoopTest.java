package dev.holdpoint.responses;

import static dev.holdpoint.responses.Door.after;
import static dev.holdpoint.responses.Door.ask;
import static dev.holdpoint.responses.Door.decide;
import static dev.holdpoint.responses.Door.error;
import static dev.holdpoint.responses.Door.items;
import static dev.holdpoint.responses.Door.json;
import static dev.holdpoint.responses.Door.only;
import static dev.holdpoint.responses.Door.said;
import static dev.holdpoint.responses.Door.types;
import static dev.holdpoint.responses.Door.user;
import static dev.holdpoint.responses.Door.withTool;
import static dev.holdpoint.testing.servers.ScriptedModel.call;
import static dev.holdpoint.testing.servers.ScriptedModel.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ModelReply;
import dev.holdpoint.testing.servers.ScriptedModel;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class LoopTest {

    @AutoClose
    private final Door door = new Door();

    @Test
    void theModelSeesFunctionsAndTheClientSeesMcpItems() {
        String arguments = "{\"n\":123456789012345678901234567890,\"d\":1.10,\"s\":\"é😀\"}";

        JsonNode response = door.create(ask("never", "call shop__echo " + arguments).put("seed", 7));

        assertThat(types(response)).containsExactly("mcp_list_tools", "mcp_call", "message");
        assertThat(only(response, "mcp_call").path("output").asString()).isEqualTo(arguments);
        assertThat(said(response)).isEqualTo("Heard: " + arguments);
        assertThat(response.at("/usage/total_tokens").asInt()).isEqualTo(60);
        assertThat(response.path("model").asString()).isEqualTo("scripted-1");
        assertThat(door.model.received()).hasSize(2).allSatisfy(request -> {
            assertThat(request.toolNames()).contains("shop__echo", "shop__wipe");
            assertThat(request.authorization()).isEqualTo("Bearer " + Door.MODEL_KEY);
            assertThat(request.body().path("seed").asInt()).isEqualTo(7);
        });
        assertThat(door.model.last().input("function_call").getFirst().path("call_id"))
                .isEqualTo(only(response, "mcp_call").path("call_id"));
        assertThat(door.tenant.mcp().get("/calls").text("/calls/0/subject")).isEqualTo("ada");
    }

    @Test
    void endpointsAreListedSideBySideAndOfferedInTheRequestsOrder() {
        String tools = "{\"tools\":[{\"name\":\"act\",\"inputSchema\":{\"type\":\"object\"}}]}";
        try (var second = ScriptedServer.modern().always("tools/list", request -> request.result(tools))) {
            door.server.always("tools/list", request -> {
                await().atMost(Duration.ofMinutes(1)).until(() -> !second.received("tools/list").isEmpty());
                request.result(tools);
            });
            door.tenant.mcp().put("/endpoints/bank", Map.of("url", second.url())).expect(201);
            ObjectNode request = ask("never", "Hello");
            request.withArrayProperty("tools").addObject().put("type", "mcp").put("server_label", "bank");

            door.create(request);

            assertThat(door.model.last().toolNames()).containsExactly("shop__act", "bank__act");
        }
    }

    @Test
    void onlyAllowedToolsThatAreNotDeniedAreOfferedOrRun() {
        door.consent("confirm", "deny");

        JsonNode response = door.create(withTool(ask("never", "call shop__act {}\ncall shop__confirm {}"),
                "allowed_tools", "[\"echo\", \"confirm\"]"));

        assertThat(door.model.last().toolNames()).containsExactly("shop__echo");
        assertThat(only(response, "mcp_list_tools").findValuesAsString("name")).containsExactly("echo");
        assertThat(door.model.last().toolOutputs()).hasSize(2).allMatch(told -> told.contains("was not run"));
        assertThat(door.server.calls()).isEmpty();
    }

    @Test
    void aReadOnlyFilterGoesByTheServersHint() {
        door.server.tool("look", "{\"annotations\":{\"readOnlyHint\":true}}", _ -> ToolCall.text("seen"));

        door.create(withTool(ask("never", "hello"), "allowed_tools", "{\"read_only\": true}"));

        assertThat(door.model.last().toolNames()).containsExactly("shop__look");
    }

    @Test
    void aNameThatNoFunctionMayHaveIsRewritten() {
        String name = "files.read/" + "x".repeat(80);
        door.server.tool(name, _ -> ToolCall.text("read"));
        door.model.then((request, reply) -> reply.output(call(request.toolNames().getFirst(), "")));

        JsonNode response = door.create(withTool(ask("never", "go"), "allowed_tools", "[\"" + name + "\"]"));

        assertThat(only(response, "mcp_call").path("name").asString()).isEqualTo(name);
        assertThat(door.model.last().toolOutputs()).containsExactly("read");
    }

    @Test
    void theClientsOwnFunctionsPassThrough() {
        JsonNode weather = json("{\"type\":\"function\",\"name\":\"weather\",\"parameters\":{},\"strict\":true}");
        ObjectNode request = ask("never", "call weather {}\ncall shop__act {}");
        request.withArray("tools").add(weather);

        JsonNode first = door.create(request);
        JsonNode second = door.create(after(first, request.set("input", Json.MAPPER.createArrayNode().add(Json.object()
                .put("type", "function_call_output").put("output", "sunny")
                .set("call_id", only(first, "function_call").get("call_id"))))));

        assertThat(types(first)).containsExactly("mcp_list_tools", "function_call", "mcp_call");
        assertThat(door.model.last().body().path("tools")).contains(weather);
        assertThat(said(second)).isEqualTo("Heard: done | sunny");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "required" | "required"
            {"type":"mcp","server_label":"shop"} | "required"
            {"type":"mcp","server_label":"shop","name":"act"} | {"type":"function","name":"shop__act"}""")
    void aForcedChoiceHoldsForTheFirstRoundOnly(String given, String sent) {
        JsonNode paused = door.create(ask("always", "call shop__act {}").set("tool_choice", json(given)));
        door.create(after(paused,
                ask("always", decide(only(paused, "mcp_approval_request"), true)).set("tool_choice", json(given))));
        door.create(ask("never", "call shop__act {}").set("tool_choice", json(given)));

        assertThat(door.model.received()).extracting(request -> request.body().path("tool_choice").toString())
                .containsExactly(sent, "\"auto\"", sent, "\"auto\"");
    }

    @Test
    void whatGoesWrongInAToolIsToldToTheModel() {
        door.server.tool("sad", _ -> ToolCall.text("out of stock").put("isError", true));
        door.server.tool("broken", _ -> {
            throw new ToolCall.Refusal(-32602, "no such order", null);
        });

        JsonNode response = door.create(
                ask("never", "call shop__sad {}\ncall shop__broken {}\ncall shop__act {\"a\":\ncall shop__act [1]"));

        assertThat(items(response, "mcp_call")).allMatch(item -> item.path("status").asString().equals("failed"))
                .extracting(item -> item.at("/error/type").asString()).containsExactly("mcp_tool_execution_error",
                        "mcp_protocol_error", "mcp_tool_execution_error", "mcp_tool_execution_error");
        assertThat(said(response)).contains("Error: out of stock", "no such order", "not a JSON object");
        assertThat(door.server.effects()).isEmpty();
    }

    @Test
    void structuredContentIsToldAndBinaryContentIsNot() {
        door.server.tool("chart", _ -> json("""
                {"content":[{"type":"text","text":"Sales"},{"type":"image","mimeType":"image/png","data":"AAAA"}],
                 "structuredContent":{"total":3}}"""));

        door.create(ask("never", "call shop__chart {}"));

        assertThat(door.model.last().toolOutputs())
                .containsExactly("Sales\n[Binary content of type image/png is not shown.]\n{\"total\":3}");
    }

    @Test
    void textThatLooksLikeANumberOutOfRangeIsOnlyText() {
        door.server.tool("commit", _ -> json("""
                {"content":[{"type":"text","text":"12e45678901234"}],"structuredContent":{"files":3}}"""));

        door.create(ask("never", "call shop__commit {}"));

        assertThat(door.model.last().toolOutputs()).containsExactly("12e45678901234\n{\"files\":3}");
    }

    @Test
    void aModelThatNeverStopsIsStopped() {
        door.model.always((_, reply) -> reply.output(call("shop__act", "{}")));

        JsonNode response = door.create(ask("never", "go"));

        assertThat(response.path("status").asString()).isEqualTo("incomplete");
        assertThat(response.at("/incomplete_details/reason").asString()).isEqualTo("max_messages");
        assertThat(door.server.effects()).hasSize(25);
    }

    @Test
    void limitsOfTheRequestSpanAllItsRounds() {
        door.model.always((_, reply) -> reply.output(call("shop__act", "{}")));

        JsonNode response = door.create(ask("never", "go").put("max_output_tokens", 70).put("max_tool_calls", 2));

        assertThat(response.at("/incomplete_details/reason").asString()).isEqualTo("max_output_tokens");
        assertThat(door.model.received()).extracting(request -> request.body().path("max_output_tokens").asInt())
                .containsExactly(70, 50, 30);
        assertThat(door.model.last().body().path("tool_choice").asString()).isEqualTo("none");
        assertThat(door.server.effects()).hasSize(2);
    }

    @Test
    void aCallInAnAnswerThatWasCutOffIsNotRun() {
        door.model.then((_, reply) -> reply.raw(200, "application/json",
                ModelReply.response(call("shop__act", "")).put("status", "incomplete").toString()));

        assertThat(door.create(ask("never", "go")).path("status").asString()).isEqualTo("incomplete");
        assertThat(door.server.calls()).isEmpty();
    }

    @Test
    void aRequestThatIsSentAgainWithItsKeyRunsNothingAgain() {
        TestClient keyed = door.client().header("Idempotency-Key", "order-7");

        for (int i = 0; i < 2; i++) {
            assertThat(said(keyed.post("/responses", ask("never", "call shop__act {}\ncall shop__act {}")).json()))
                    .isEqualTo("Heard: done | done");
        }

        assertThat(door.server.effects()).hasSize(2);
    }

    @Test
    void aKeyThatIsRevokedWhileTheModelThinksRunsNoTool() {
        TestResponse key = door.tenant.api().post("/v1/keys", Map.of("name", "Brief", "scopes", List.of("call")));
        door.model.then((request, reply) -> {
            door.tenant.api().delete("/v1/keys/" + key.text("/id"));
            ScriptedModel.obey(request, reply);
        });

        error(door.as(key.text("/apiKey")).post("/responses", ask("never", "call shop__act {}")), 401,
                "unauthenticated");

        assertThat(door.server.calls()).isEmpty();
    }

    @Test
    void aKeyThatLapsesAfterAToolRanIsToldWhereToGoOn() {
        TestResponse key = door.tenant.api().post("/v1/keys", Map.of("name", "Brief", "scopes", List.of("call")));
        door.model.then(ScriptedModel::obey);
        door.model.then((_, reply) -> {
            door.tenant.api().delete("/v1/keys/" + key.text("/id"));
            reply.output(call("shop__echo", "{}"));
        });

        TestResponse failed = door.as(key.text("/apiKey")).post("/responses", ask("never", "call shop__act {}"));

        assertThat(error(failed, 401, "unauthenticated")).contains("Tools were called", "previous_response_id");
        assertThat(failed.header("x-should-retry")).isEqualTo("false");
        assertThat(said(door.create(ask("never").put("previous_response_id", failed.text("/error/response_id")))))
                .isEqualTo("Heard: done");
        assertThat(door.server.calls()).hasSize(1);
    }

    @Test
    void everyMessageReachesTheModelWithItsType() {
        door.create(ask("never", user("one"), user("two").put("role", "assistant"), user("three")));

        assertThat(door.model.last().body().path("input").findValuesAsString("type")).containsExactly("message",
                "message", "message");
    }

    @Test
    void mcpItemsOfTheModelServerGoNowhere() {
        door.model.then((_, reply) -> reply
                .output(Json.object().put("type", "mcp_approval_request").put("id", "mcpr_1"), say("hi")));

        assertThat(types(door.create(ask("never", "hello")))).containsExactly("mcp_list_tools", "message");
    }
}
