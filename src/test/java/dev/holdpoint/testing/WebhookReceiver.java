package dev.holdpoint.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.ToIntFunction;
import tools.jackson.databind.JsonNode;

/** Keeps the webhook requests that it gets, on loopback. */
public final class WebhookReceiver implements AutoCloseable {

    public record Received(HttpHeaders headers, String body) {

        public JsonNode event() {
            return TestClient.JSON.readTree(body).get("data");
        }
    }

    private final Queue<Received> received = new ConcurrentLinkedQueue<>();
    private final HttpServer server;
    private volatile ToIntFunction<Received> status = _ -> 204;

    public WebhookReceiver() {
        server = Loopback.serve(exchange -> {
            var request = new Received(HttpHeaders.of(exchange.getRequestHeaders(), (_, _) -> true),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            ToIntFunction<Received> responding = status;
            received.add(request);
            exchange.sendResponseHeaders(responding.applyAsInt(request), -1);
        });
    }

    public String url() {
        return Loopback.url(server) + "/hook";
    }

    public void respond(ToIntFunction<Received> withStatus) {
        status = withStatus;
    }

    public List<Received> received() {
        return List.copyOf(received);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
