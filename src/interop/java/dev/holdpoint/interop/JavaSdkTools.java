package dev.holdpoint.interop;

import dev.holdpoint.testing.servers.SdkServer;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema.CreateMessageRequest;
import io.modelcontextprotocol.spec.McpSchema.ElicitFormRequest;
import io.modelcontextprotocol.spec.McpSchema.ElicitResult;
import io.modelcontextprotocol.spec.McpSchema.ElicitUrlRequest;
import io.modelcontextprotocol.spec.McpSchema.Role;
import io.modelcontextprotocol.spec.McpSchema.SamplingMessage;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** The tools that the other peers have, on the official Java SDK. */
final class JavaSdkTools {

    private static final ElicitUrlRequest LINK = ElicitUrlRequest
            .builder("Connect", "https://example.com/connect", "link-1").build();

    private final SdkServer server = SdkServer.start();
    private final AtomicInteger effects = new AtomicInteger();
    private final AtomicInteger linkCalls = new AtomicInteger();

    private JavaSdkTools() {
        var hello = SamplingMessage.builder(Role.USER, TextContent.builder("Hello?").build()).build();
        tool("count", _ -> effects.toString());
        tool("form", client -> decided(
                client.createElicitation(ElicitFormRequest.builder("Go ahead?", SdkServer.REASON).build())));
        tool("url", client -> decided(client.createElicitation(LINK)));
        tool("sampling", client -> act(((TextContent) client
                .createMessage(CreateMessageRequest.builder(List.of(hello), 9).build()).content()).text()));
        tool("roots", client -> act(client.listRoots().roots().getFirst().name()));
        tool("links", _ -> {
            if (linkCalls.incrementAndGet() % 2 == 1) {
                throw McpError.URL_ELICITATION_REQUIRED.apply(List.of(LINK));
            }
            return act("ok");
        });
    }

    static SdkServer serve() {
        return new JavaSdkTools().server;
    }

    private void tool(String name, Function<McpSyncServerExchange, String> body) {
        server.add(SdkServer.definition(name, name), (client, _) -> SdkServer.text(body.apply(client)).build());
    }

    private String decided(ElicitResult answer) {
        if (answer.action() != ElicitResult.Action.ACCEPT) {
            return answer.action().name().toLowerCase(Locale.ROOT);
        }
        return act(answer.content() == null ? "ok" : answer.content().get("reason").toString());
    }

    private String act(String said) {
        effects.incrementAndGet();
        return said;
    }
}
