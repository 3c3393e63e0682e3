package dev.holdpoint.bench;

import dev.holdpoint.bench.Operation.Turn;
import dev.holdpoint.testing.TestTenant;
import java.io.IOException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Operations of an MCP client that holds no session: on Holdpoint, on a gateway, or on the tool server itself.
 *
 * @param prefix what the server puts before the names of tools
 */
record McpDoor(String path, String authorization, String revision, String prefix) {

    static final McpDoor OPEN = new McpDoor("/mcp", "", ToolServer.MODERN, "");

    private static final String META = "\"_meta\":{\"io.modelcontextprotocol/protocolVersion\":\"" + ToolServer.MODERN
            + "\",\"io.modelcontextprotocol/clientInfo\":{\"name\":\"bench\",\"version\":\"1\"},"
            + "\"io.modelcontextprotocol/clientCapabilities\":{\"elicitation\":{\"form\":{}}}}";

    static McpDoor of(TestTenant tenant) {
        return new McpDoor("/mcp/" + tenant.instance() + "/" + Deployment.MODERN, Deployment.authorization(tenant),
                ToolServer.MODERN, "");
    }

    static McpDoor ofAll(TestTenant tenant) {
        return new McpDoor("/mcp/" + tenant.instance(), Deployment.authorization(tenant), ToolServer.MODERN, "");
    }

    /** The list must have so many tools of endpoints, beside the door's own. */
    Operation listing(int tools) {
        return turn -> Checks.count("tools", tools, send(turn, 1, "tools/list", "", META).at("/result/tools")
                .valueStream().filter(tool -> tool.get("name").asString().contains("__")).count());
    }

    Operation plain() {
        return turn -> Checks.text(call(turn, "echo", 1, ""), "/result/content/0/text", turn.text());
    }

    Operation cycle() {
        return turn -> {
            JsonNode paused = call(turn, "confirm", 1, "");
            Checks.text(paused, "/result/resultType", "input_required");
            String key = paused.at("/result/inputRequests").propertyNames().iterator().next();
            JsonNode done = call(turn, "confirm", 2, ",\"requestState\":" + paused.at("/result/requestState")
                    + ",\"inputResponses\":{\"" + key + "\":{\"action\":\"accept\",\"content\":" + Forms.filledIn(1)
                    + "}}");
            Checks.text(done, "/result/content/0/text", Forms.resultFor(turn.text(), 1));
        };
    }

    private JsonNode call(Turn turn, String tool, int round, String moreParams) throws IOException {
        return send(turn, round, "tools/call", "Mcp-Name: " + prefix + tool + "\r\n",
                "\"name\":\"" + prefix + tool + "\",\"arguments\":{\"text\":\"" + turn.text() + "\"}" + moreParams
                        + (revision.equals(ToolServer.MODERN) ? "," + META : ""));
    }

    private JsonNode send(Turn turn, int round, String method, String headers, String params) throws IOException {
        HttpMessage response = turn.http().post(path,
                authorization + "Accept: application/json, text/event-stream\r\nMCP-Protocol-Version: " + revision
                        + "\r\nMcp-Method: " + method + "\r\n" + headers + "Holdpoint-Subject: " + turn.subject()
                        + "\r\n",
                "{\"jsonrpc\":\"2.0\",\"id\":\"" + turn.text() + "-" + round + "\",\"method\":\"" + method
                        + "\",\"params\":{" + params + "}}")
                .expect(200);
        if (!response.headers().get("content-type").startsWith("text/event-stream")) {
            return response.json();
        }
        // The server may choose a stream, whose last event is the response.
        String events = response.text();
        return JsonMapper.shared().readTree(events.substring(events.lastIndexOf("data:") + "data:".length()));
    }
}
