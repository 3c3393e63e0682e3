package dev.holdpoint.bench;

import dev.holdpoint.bench.Operation.Turn;
import dev.holdpoint.testing.TestTenant;
import java.io.IOException;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The Responses door, against an agent that makes the same two model requests and one tool call by itself. */
record ResponsesDoor(String path, String authorization) {

    static ResponsesDoor of(TestTenant tenant) {
        return new ResponsesDoor(tenant.instancePath() + "/responses", Deployment.authorization(tenant));
    }

    static void run(Stage stage) throws Exception {
        Deployment holdpoint = stage.holdpoint();
        TestTenant tenant = holdpoint.newTenant();
        holdpoint.addModel(tenant);
        ResponsesDoor door = of(tenant);
        stage.comparisons().print("The Responses door", List.of(
                stage.toolServer().calling("Without Holdpoint", ResponsesDoor::direct),
                holdpoint.calling("With a tool call", door::toolCall),
                holdpoint.calling("With an approval", door::approval)));
    }

    /** Offers every tool of these endpoints. The model calls the first. */
    Operation offering(List<String> endpoints) {
        String tools = String.join(",", endpoints.stream()
                .map("{\"type\":\"mcp\",\"server_label\":\"%s\",\"require_approval\":\"never\"}"::formatted).toList());
        return turn -> requireAnswer(turn, create(turn, tools, "\"input\":\"" + turn.text() + "\""));
    }

    private static void direct(Turn turn) throws IOException {
        var model = new ResponsesDoor("/model/responses", "");
        String tool = "{\"type\":\"function\",\"name\":\"echo\"}";
        Checks.text(model.create(turn, tool, "\"input\":\"" + turn.text() + "\""), "/output/0/name", "echo");
        McpDoor.OPEN.plain().run(turn);
        requireAnswer(turn, model.create(turn, tool, "\"input\":[{\"type\":\"function_call_output\",\"call_id\":\"1\","
                + "\"output\":\"" + turn.text() + "\"}]"));
    }

    private void toolCall(Turn turn) throws IOException {
        requireAnswer(turn, create(turn, mcpTool("never"), "\"input\":\"" + turn.text() + "\""));
    }

    private void approval(Turn turn) throws IOException {
        JsonNode paused = create(turn, mcpTool("always"), "\"input\":\"" + turn.text() + "\"");
        Checks.text(lastItem(paused), "/type", "mcp_approval_request");
        requireAnswer(turn, create(turn, mcpTool("always"), "\"previous_response_id\":" + paused.get("id")
                + ",\"input\":[{\"type\":\"mcp_approval_response\",\"approve\":true,\"approval_request_id\":"
                + lastItem(paused).get("id") + "}]"));
    }

    private JsonNode create(Turn turn, String tool, String members) throws IOException {
        return turn.http().post(path, authorization + "Holdpoint-Subject: " + turn.subject() + "\r\n",
                "{\"model\":\"scripted\",\"tools\":[" + tool + "]," + members + "}").expect(200).json();
    }

    private static String mcpTool(String approval) {
        return "{\"type\":\"mcp\",\"server_label\":\"" + Deployment.MODERN
                + "\",\"allowed_tools\":[\"echo\"],\"require_approval\":\"" + approval + "\"}";
    }

    private static void requireAnswer(Turn turn, JsonNode response) {
        Checks.text(lastItem(response), "/content/0/text", turn.text());
    }

    private static JsonNode lastItem(JsonNode response) {
        return response.get("output").path(response.get("output").size() - 1);
    }
}
