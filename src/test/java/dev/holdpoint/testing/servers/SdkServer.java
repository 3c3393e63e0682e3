package dev.holdpoint.testing.servers;

import dev.holdpoint.protocol.Json;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.server.transport.HttpServletStreamableServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ElicitFormRequest;
import io.modelcontextprotocol.spec.McpSchema.ElicitResult;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import io.modelcontextprotocol.spec.McpSchema.ToolAnnotations;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.Shutdown;
import org.springframework.boot.web.server.WebServer;
import tools.jackson.databind.JsonNode;

/** An ordinary server on the official Java SDK, on loopback. It knows nothing of Holdpoint. */
public final class SdkServer implements AutoCloseable {

    public static final Map<String, Object> REASON = Map.of("type", "object", "required", List.of("reason"),
            "properties", Map.of("reason", Map.of("type", "string", "title", "Reason")));

    private final Queue<JsonNode> effects = new ConcurrentLinkedQueue<>();
    private final McpSyncServer mcp;
    private final WebServer web;

    private SdkServer(Duration patience) {
        var transport = HttpServletStreamableServerTransportProvider.builder().mcpEndpoint("/mcp").build();
        mcp = McpServer.sync(transport).serverInfo("sample", "1.0").requestTimeout(patience)
                .capabilities(ServerCapabilities.builder().tools(true).build()).build();
        add(definition("echo", "Returns its arguments."),
                (_, call) -> text(json(call).toString()).structuredContent(json(call)).build());
        add(definition("confirm", "Asks the user for a reason, then acts."), this::confirm);
        add(definition("wipe", "Deletes everything.")
                .annotations(ToolAnnotations.builder().destructiveHint(true).build()), (_, call) -> act(call).build());

        var factory = new TomcatServletWebServerFactory(0);
        factory.setAddress(InetAddress.ofLiteral("127.0.0.1"));
        factory.setShutdown(Shutdown.IMMEDIATE);
        web = factory.getWebServer(context -> {
            var servlet = context.addServlet("mcp", transport);
            servlet.setAsyncSupported(true);
            servlet.addMapping("/mcp");
        });
        web.start();
    }

    /** Waits half an hour for an answer. */
    public static SdkServer start() {
        return start(Duration.ofMinutes(30));
    }

    public static SdkServer start(Duration patience) {
        return new SdkServer(patience);
    }

    public static Tool.Builder definition(String name, String description) {
        return Tool.builder(name, Map.of("type", "object")).description(description);
    }

    public static CallToolResult.Builder text(String text) {
        return CallToolResult.builder().addTextContent(text);
    }

    public SdkServer add(Tool.Builder tool, BiFunction<McpSyncServerExchange, CallToolRequest, CallToolResult> body) {
        mcp.addTool(SyncToolSpecification.builder().tool(tool.build()).callHandler(body).build());
        return this;
    }

    public String url() {
        return "http://127.0.0.1:" + web.getPort() + "/mcp";
    }

    /** The arguments of each call that acted. */
    public List<JsonNode> effects() {
        return List.copyOf(effects);
    }

    @Override
    public void close() {
        mcp.close();
        web.stop();
        web.destroy();
    }

    /** Acts if the answer is an accept, and says what the answer was. */
    public CallToolResult decide(CallToolRequest call, ElicitResult answer) {
        String action = answer.action().name().toLowerCase(Locale.ROOT);
        Map<String, Object> said = answer.content() == null
                ? Map.of("action", action)
                : Map.of("action", action, "content", answer.content());
        return (answer.action() == ElicitResult.Action.ACCEPT ? act(call) : text(action)).structuredContent(said)
                .build();
    }

    private CallToolResult confirm(McpSyncServerExchange client, CallToolRequest call) {
        String message = json(call).path("message").asString("Go ahead?");
        return decide(call, client.createElicitation(ElicitFormRequest.builder(message, REASON).build()));
    }

    private CallToolResult.Builder act(CallToolRequest call) {
        effects.add(json(call));
        return text("done");
    }

    private static JsonNode json(CallToolRequest call) {
        return call.arguments() == null ? Json.object() : Json.MAPPER.valueToTree(call.arguments());
    }
}
