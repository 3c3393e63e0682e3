package dev.holdpoint.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.MediaTypeFactory;
import tools.jackson.databind.JsonNode;

/**
 * A sample chat application on an origin of its own. This server half keeps the keys: it gets browser tokens for its
 * one user, and plays the agent, which can call but not answer.
 */
public final class Chat implements AutoCloseable {

    private static final String USER = "ada";
    private static final List<String> FILES = List.of("/chat.html", "/chat.css", "/chat.js");

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final String holdpoint;
    private final TestClient application;
    private final TestClient agent;

    public Chat(Shop shop) throws IOException {
        holdpoint = shop.url;
        application = new TestClient(shop.url + Shop.INSTANCE).bearer(shop.apiKey);
        agent = new TestClient(shop.url + Shop.INSTANCE).bearer(shop.agentKey);
        application.put("", Map.of("title", "Demo", "allowedOrigins", List.of(url()))).expect(200);

        server.setExecutor(Thread::startVirtualThread);
        server.createContext("/", this::serveFile);
        server.createContext("/token",
                exchange -> relay(exchange, application.post("/mcp/browser-tokens", Map.of("subject", USER))));
        server.createContext("/start", exchange -> {
            JsonNode turn = TestClient.JSON.readTree(exchange.getRequestBody());
            relay(exchange, agent.post("/mcp/calls?wait=0", Map.of("endpoint", "shop", "subject", USER,
                    "conversation", "support", "tool", turn.path("tool"), "arguments", turn.path("arguments"),
                    "reference", turn.path("reference"))));
        });
        server.createContext("/await", exchange -> relay(exchange,
                agent.get("/mcp/calls/" + UUID.fromString(exchange.getRequestURI().getQuery()) + "?wait=3")));
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serveFile(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath().replaceFirst("^/$", "/chat.html");
        if (!FILES.contains(path)) {
            respond(exchange, 404, "text/plain", "No such page.");
            return;
        }
        exchange.getResponseHeaders().set("Content-Security-Policy",
                "default-src 'self'; script-src 'self' " + holdpoint + "; connect-src 'self' " + holdpoint);
        respond(exchange, 200, MediaTypeFactory.getMediaType(path).orElseThrow().toString(),
                new ClassPathResource("demo" + path).getContentAsString(UTF_8).replace("{{holdpoint}}", holdpoint));
    }

    private static void relay(HttpExchange exchange, TestResponse response) throws IOException {
        respond(exchange, response.status(), "application/json", response.body());
    }

    private static void respond(HttpExchange exchange, int status, String type, String body) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", type);
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }
}
