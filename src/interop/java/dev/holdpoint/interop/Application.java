package dev.holdpoint.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.testing.RunningNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An application that has one server registered, with every tool allowed, and uses it through the REST API. */
record Application(TestTenant tenant) {

    /** For each kind of question, the answer to which our servers' tools say "ok". */
    private static final Map<String, String> VALUES = Map.of(
            "form", "{\"reason\":\"ok\"}",
            "url", "{}",
            "sampling", "{\"role\":\"assistant\",\"model\":\"m\",\"content\":{\"type\":\"text\",\"text\":\"ok\"}}",
            "roots", "{\"roots\":[{\"uri\":\"file:///project\",\"name\":\"ok\"}]}");

    static Application using(RunningNode node, String url, Map<String, Object> settings) {
        TestTenant tenant = node.newTenant();
        Map<String, Object> endpoint = new HashMap<>(
                Map.of("url", url, "enable", List.of("sampling", "roots"), "timeoutSeconds", 30));
        endpoint.putAll(settings);
        tenant.mcp().put("/endpoints/peer", endpoint).expect(201);
        tenant.mcp().put("/endpoints/peer/consent/*", Map.of("effect", "allow")).expect(200);
        return new Application(tenant);
    }

    /** The text of a call's result, which must be a success. */
    static String said(JsonNode call) {
        assertThat(call.path("status").asString()).as("the status of %s", call).isEqualTo("completed");
        assertThat(call.at("/result/isError").asBoolean(false)).as("isError of %s", call).isFalse();
        return call.at("/result/content/0/text").asString();
    }

    static JsonNode question(JsonNode call) {
        assertThat(call.path("status").asString()).as("the status of %s", call).isEqualTo("input_required");
        return call.at("/inputRequest/questions/0");
    }

    Application on(RunningNode other) {
        return new Application(tenant.on(other));
    }

    JsonNode call(String tool) {
        return call(tool, Map.of());
    }

    JsonNode call(String tool, Map<String, Object> arguments) {
        return tenant.agent().post("/calls?wait=60", Map.of("endpoint", "peer", "tool", tool, "arguments", arguments))
                .json();
    }

    JsonNode read(JsonNode call) {
        return tenant.mcp().get("/calls/" + call.get("id").asString()).expect(200).json();
    }

    /** Accepts the call's question, and returns the call as it then is. */
    JsonNode accept(JsonNode call) {
        return answer(call, acceptance(call)).expect(200).at("/call");
    }

    JsonNode accept(JsonNode call, String values) {
        return answer(call, acceptance(call).set("values", Json.MAPPER.readTree(values))).expect(200).at("/call");
    }

    JsonNode answer(JsonNode call, String action) {
        return answer(call, Json.object().put("action", action)).expect(200).at("/call");
    }

    TestResponse answer(JsonNode call, ObjectNode answer) {
        question(call);
        return tenant.mcp().post("/input-requests/" + call.at("/inputRequest/id").asString() + "?wait=60", answer);
    }

    static ObjectNode acceptance(JsonNode call) {
        return Json.object().put("action", "accept").set("values",
                Json.MAPPER.readTree(VALUES.get(question(call).get("kind").asString())));
    }

    /** Accepts, is told that the call must run again for that, and confirms it. */
    JsonNode acceptWithRerun(JsonNode call) {
        answer(call, acceptance(call)).expectProblem(409, "rerun_confirmation_required");
        return answer(call, acceptance(call).put("rerun", true)).expect(200).at("/call");
    }

    /** How often the server's tools have acted. */
    int effects() {
        return Integer.parseInt(said(call("count")));
    }

    String revision() {
        return tenant.mcp().post("/endpoints/peer/check").expect(200).text("/protocolVersion");
    }
}
