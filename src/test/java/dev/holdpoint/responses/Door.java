package dev.holdpoint.responses;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedModel;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A new tenant whose instance has a scripted model and an endpoint named shop, where all is allowed. */
final class Door implements AutoCloseable {

    static final String MODEL_KEY = "sk-of-the-model-server";

    final ScriptedServer server = ScriptedServer.modern();
    final ScriptedModel model = new ScriptedModel();
    final TestTenant tenant;

    Door() {
        this(TestNode.shared());
    }

    Door(TestNode node) {
        tenant = node.newTenant();
        tenant.mcp().put("/endpoints/shop", Map.of("url", server.url())).expect(201);
        consent("*", "allow");
        as(tenant.apiKey()).put("/model", Map.of("baseUrl", model.baseUrl(), "apiKey", MODEL_KEY)).expect(200);
    }

    void consent(String tool, String effect) {
        tenant.mcp().put("/endpoints/shop/consent/" + tool, Map.of("effect", effect)).expect(200);
    }

    /** With every scope, for the subject ada, and waiting for nobody. */
    TestClient client() {
        return as(tenant.apiKey());
    }

    TestClient as(String key) {
        return at(tenant, key);
    }

    static TestClient at(TestTenant tenant, String key) {
        return tenant.node().client().under(tenant.instancePath()).bearer(key).header("Holdpoint-Subject", "ada")
                .header("Holdpoint-Wait", "0");
    }

    TestResponse post(ObjectNode request) {
        return client().post("/responses", request);
    }

    JsonNode create(ObjectNode request) {
        return post(request).expect(200).json();
    }

    /** The events of the request's stream. */
    List<JsonNode> stream(ObjectNode request) {
        TestResponse response = post(request.put("stream", true)).expect(200);
        assertThat(response.header("Content-Type")).startsWith("text/event-stream");
        return response.body().lines().filter(line -> line.startsWith("data: ")).map(line -> json(line.substring(6)))
                .toList();
    }

    /** Answers, as the widget does, the one request that is pending. */
    TestResponse answerInWidget(String answer) {
        TestClient widget = tenant.mcp(tenant.browserToken("ada"));
        String id = await().atMost(Duration.ofMinutes(1))
                .until(() -> widget.get("/input-requests").at("/requests"), found -> found.size() == 1)
                .at("/0/id").asString();
        return widget.post("/input-requests/" + id, answer).expect(200);
    }

    /** A request with the shop's tools. Input is a text, or items. */
    static ObjectNode ask(String requireApproval, Object... input) {
        ObjectNode request = Json.object().put("model", "scripted");
        request.putArray("tools").addObject().put("type", "mcp").put("server_label", "shop").put("require_approval",
                requireApproval);
        return request.set("input",
                Json.MAPPER.valueToTree(input.length == 1 && input[0] instanceof String ? input[0] : input));
    }

    static ObjectNode after(JsonNode previous, ObjectNode request) {
        return request.put("previous_response_id", id(previous));
    }

    /** Sets a field of the request's mcp tool. */
    static ObjectNode withTool(ObjectNode request, String field, String json) {
        ((ObjectNode) request.at("/tools/0")).set(field, json(json));
        return request;
    }

    static ObjectNode decide(JsonNode approvalRequest, boolean approve) {
        return Json.object().put("type", "mcp_approval_response").put("approval_request_id", id(approvalRequest))
                .put("approve", approve);
    }

    static ObjectNode user(String text) {
        return Json.object().put("role", "user").put("content", text);
    }

    static String id(JsonNode object) {
        return object.path("id").asString();
    }

    static List<String> types(JsonNode response) {
        return response.path("output").valueStream().map(item -> item.path("type").asString()).toList();
    }

    static List<JsonNode> items(JsonNode response, String type) {
        return response.path("output").valueStream().filter(item -> item.path("type").asString().equals(type)).toList();
    }

    static JsonNode only(JsonNode response, String type) {
        assertThat(items(response, type)).as("%s in %s", type, response).hasSize(1);
        return items(response, type).getFirst();
    }

    static String said(JsonNode response) {
        return only(response, "message").at("/content/0/text").asString();
    }

    /** Fails unless this is an error in OpenAI's shape. Returns its message. */
    static String error(TestResponse response, int status, String code) {
        assertThat(response.expect(status).text("/error/code")).as(response.body()).isEqualTo(code);
        assertThat(response.at("/error").propertyNames()).contains("message", "type", "param");
        return response.text("/error/message");
    }

    static JsonNode json(String text) {
        return Json.MAPPER.readTree(text);
    }

    @Override
    public void close() {
        model.close();
        server.close();
    }
}
