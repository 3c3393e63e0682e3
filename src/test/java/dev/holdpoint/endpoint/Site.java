package dev.holdpoint.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.holdpoint.testing.TestClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** A loopback web server whose routes a test can replace. */
class Site implements AutoCloseable {

    record Request(String authorization, String query, String body) {

        /** From the query, or else from the body's form. */
        String parameter(String name) {
            return URLUtils.parseParameters(query == null ? body : query).getOrDefault(name, List.of()).stream()
                    .findFirst().orElse(null);
        }

        JsonNode json() {
            return TestClient.JSON.readTree(body);
        }
    }

    record Response(int status, Map<String, String> headers, Object body) {

        static Response of(int status, Object body) {
            return new Response(status, Map.of(), body);
        }
    }

    private final Map<String, Function<Request, Response>> routes = new ConcurrentHashMap<>();
    private final Map<String, List<Request>> seen = new ConcurrentHashMap<>();
    private final HttpServer server;

    Site() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 128, "/",
                    this::serve);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(Thread::startVirtualThread);
        server.start();
    }

    final String origin() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    final void route(String path, Function<Request, Response> handler) {
        routes.put(path, handler);
    }

    final List<Request> requests(String path) {
        return seen.computeIfAbsent(path, _ -> new CopyOnWriteArrayList<>());
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            var request = new Request(exchange.getRequestHeaders().getFirst("Authorization"),
                    exchange.getRequestURI().getRawQuery(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests(path).add(request);
            Response response = routes.getOrDefault(path, _ -> Response.of(404, Map.of())).apply(request);
            byte[] body = TestClient.JSON.writeValueAsBytes(response.body());
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            response.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(response.status(), body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
