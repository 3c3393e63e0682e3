package dev.holdpoint.demo;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.servers.SdkServer;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ElicitFormRequest;
import io.modelcontextprotocol.spec.McpSchema.ElicitResult;
import io.modelcontextprotocol.spec.McpSchema.ToolAnnotations;
import java.util.List;
import java.util.Map;
import tools.jackson.core.type.TypeReference;

/** A new tenant with the instance {@code demo}, whose endpoint {@code shop} is a server on the official Java SDK. */
public final class Shop implements AutoCloseable {

    static final String INSTANCE = "/v1/instances/demo";

    private static final Map<String, Object> REFUND_FORM = Map.of("type", "object", "required", List.of("reason"),
            "properties", Map.of("reason", Map.of("type", "string", "title", "Reason")));

    private static final Map<String, Object> DELIVERY_FORM = TestClient.JSON.readValue("""
            {"type": "object", "required": ["day", "slot"], "properties": {
              "day": {"type": "string", "format": "date", "title": "Day"},
              "slot": {"type": "string", "title": "Time", "enum": ["Morning", "Afternoon", "Evening"]},
              "neighbour": {"type": "boolean", "title": "A neighbour may take it", "default": true}}}""",
            new TypeReference<>() {
            });

    final String url;
    final String apiKey;
    final String agentKey;
    private final SdkServer server = SdkServer.start()
            .add(SdkServer.definition("refund", "Refunds an order, once the user has given a reason."), Shop::refund)
            .add(SdkServer.definition("reschedule", "Moves a delivery to a time that the user picks."),
                    Shop::reschedule)
            .add(SdkServer.definition("cancel_subscription", "Ends a subscription and refunds what is left of it.")
                    .annotations(ToolAnnotations.builder().destructiveHint(true).build()),
                    (_, _) -> SdkServer.text("The subscription is cancelled.").build());

    public Shop(String url, String operatorKey) {
        this.url = url;
        var tenant = new TestClient(url).bearer(operatorKey).post("/v1/tenants", Map.of("name", "Demo")).expect(201);
        apiKey = tenant.text("/apiKey");
        agentKey = tenant.text("/agentKey");
        TestClient instance = new TestClient(url + INSTANCE).bearer(apiKey);
        instance.put("", Map.of("title", "Demo")).expect(201);
        instance.put("/mcp/endpoints/shop", Map.of("url", server.url())).expect(201);
        instance.put("/mcp/endpoints/shop/consent/*", Map.of("effect", "allow")).expect(200);
    }

    /** Signs one browser in to the console. */
    public String consoleLink() {
        return new TestClient(url).bearer(apiKey).post("/v1/console-links").expect(201).text("/url");
    }

    String commands() {
        return """
                MCP=%s/mcp
                AGENT='Authorization: Bearer %s'
                PERSON='Authorization: Bearer %s'
                JSON='Content-Type: application/json'

                # 1. The agent calls a tool. The server asks a question, so the call pauses.
                CALL=$(curl -s "$MCP/calls" -H "$AGENT" -H "$JSON" \\
                  -d '{"endpoint":"shop","tool":"refund","arguments":{"order":"A-1001"},"subject":"ada"}')
                echo "$CALL"; CALL_ID=$(echo "$CALL" | cut -d'"' -f4)

                # 2. The person's app lists the pending question.
                PENDING=$(curl -s "$MCP/input-requests?callId=$CALL_ID" -H "$PERSON")
                echo "$PENDING"; REQUEST_ID=$(echo "$PENDING" | cut -d'"' -f6)

                # 3. The person answers, and the call resumes.
                curl -s "$MCP/input-requests/$REQUEST_ID" -H "$PERSON" -H "$JSON" \\
                  -d '{"action":"accept","values":{"reason":"Arrived damaged"}}'; echo

                # 4. The agent reads the result.
                curl -s "$MCP/calls/$CALL_ID?wait=30" -H "$AGENT"; echo
                """.formatted(url + INSTANCE, agentKey, apiKey);
    }

    @Override
    public void close() {
        server.close();
    }

    private static CallToolResult reschedule(McpSyncServerExchange client, CallToolRequest call) {
        Object order = call.arguments().getOrDefault("order", "A-1002");
        ElicitResult answer = client.createElicitation(
                ElicitFormRequest.builder("When should order " + order + " arrive?", DELIVERY_FORM).build());
        return SdkServer.text(answer.action() == ElicitResult.Action.ACCEPT
                ? "Order %s now arrives on %s (%s).".formatted(order, answer.content().get("day"),
                        answer.content().get("slot"))
                : "The delivery of order " + order + " stays as it was.").build();
    }

    private static CallToolResult refund(McpSyncServerExchange client, CallToolRequest call) {
        Object order = call.arguments().getOrDefault("order", "A-1001");
        ElicitResult answer = client
                .createElicitation(ElicitFormRequest.builder("Refund order " + order + "?", REFUND_FORM).build());
        return SdkServer.text(answer.action() == ElicitResult.Action.ACCEPT
                ? "Refunded order " + order + ": " + answer.content().get("reason")
                : "Order " + order + " was not refunded.").build();
    }
}
