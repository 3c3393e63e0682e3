package dev.holdpoint.chaos;

import static dev.holdpoint.chaos.Tools.tree;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.testing.Loopback;
import dev.holdpoint.testing.TestClient;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** An MCP server with a tool for each {@link Kind}, which counts their side effects. */
final class CountingServer implements AutoCloseable {

    private static final String SESSION = "Mcp-Session-Id";
    private static final int STAMINA_SECONDS = 30;

    private final Tools tools = new Tools();
    private final ModernServer modern = new ModernServer(tools);
    private final Map<String, LegacySession> sessions = new ConcurrentHashMap<>();
    private final Set<String> visitedLinks = ConcurrentHashMap.newKeySet();
    private final HttpServer server = Loopback.serve(this::handle);

    Tools tools() {
        return tools;
    }

    int port() {
        return server.getAddress().getPort();
    }

    void forgetSessions() {
        sessions.keySet().stream().map(sessions::remove).filter(Objects::nonNull).forEach(LegacySession::end);
    }

    void visitLink(String job) {
        visitedLinks.add(job);
    }

    /** Registers the endpoints, as reached through that port. Only {@link Kind#APPROVAL} needs an approval. */
    static void register(TestClient mcp, int port) {
        for (String name : List.of("modern", "legacy", "resumable")) {
            mcp.put("/endpoints/" + name,
                    Map.of("url", "http://127.0.0.1:" + port + "/" + name, "timeoutSeconds", STAMINA_SECONDS))
                    .expect(201);
            mcp.put("/endpoints/" + name + "/consent/*", Map.of("effect", "allow")).expect(200);
        }
        mcp.put("/endpoints/modern/consent/" + Kind.APPROVAL.tool(), Map.of("effect", "ask")).expect(200);
    }

    private void handle(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        Message message = exchange.getRequestMethod().equals("POST")
                ? Message.readAll(exchange.getRequestBody().readAllBytes()).getFirst()
                : null;
        String sessionId = exchange.getRequestHeaders().getFirst(SESSION);
        if (sessionId != null) {
            inSession(exchange, sessionId, message);
        } else if (path.equals("/modern") && message instanceof Message.Request(var id, var method, var params)) {
            json(exchange, 200, new Message.Success(id, modern.result(method, params)));
        } else if (message instanceof Message.Request request && request.method().equals("initialize")) {
            String id = UUID.randomUUID().toString();
            sessions.put(id, new LegacySession(tools, visitedLinks, path.equals("/resumable")));
            exchange.getResponseHeaders().set(SESSION, id);
            var tasks = Map.of("cancel", Map.of(), "requests", Map.of("tools", Map.of("call", Map.of())));
            json(exchange, 200, new Message.Success(request.id(), tree(Map.of("protocolVersion", "2025-11-25",
                    "capabilities", Map.of("tools", Map.of(), "tasks", tasks), "serverInfo",
                    Map.of("name", "counting", "version", "1")))));
        } else {
            json(exchange, 400, new Message.Failure(TestClient.JSON.nullNode(), -32000, "No valid session ID"));
        }
    }

    private void inSession(HttpExchange exchange, String sessionId, Message message) throws IOException {
        LegacySession session = sessions.get(sessionId);
        String resumed = exchange.getRequestHeaders().getFirst("Last-Event-ID");
        if (session == null) {
            exchange.sendResponseHeaders(404, -1);
        } else if (exchange.getRequestMethod().equals("DELETE")) {
            sessions.remove(sessionId);
            session.end();
            exchange.sendResponseHeaders(200, -1);
        } else if (resumed != null) {
            String[] place = resumed.split("/", 2);
            session.stream(place[0]).pour(exchange, Integer.parseInt(place[1]) + 1);
        } else if (message instanceof Message.Request request) {
            session.take(request).pour(exchange, 0);
        } else {
            if (message instanceof Message.Success answer) {
                session.answer(answer);
            }
            exchange.sendResponseHeaders(message == null ? 405 : 202, -1);
        }
    }

    private static void json(HttpExchange exchange, int status, Message message) throws IOException {
        byte[] body = message.bytes();
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    @Override
    public void close() {
        forgetSessions();
        server.stop(0);
    }
}
