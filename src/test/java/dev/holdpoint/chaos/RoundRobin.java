package dev.holdpoint.chaos;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.holdpoint.testing.Loopback;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A load balancer without affinity. A node that fails a request gets none for a moment; the client gets a 502. */
final class RoundRobin implements AutoCloseable {

    private static final Duration TIMEOUT = Duration.ofSeconds(8);
    private static final Duration SHUNNED_FOR = Duration.ofSeconds(1);
    private static final List<String> HEADERS = List.of("Authorization", "Content-Type", "Idempotency-Key");

    private final HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Map<String, Long> failedAt = new ConcurrentHashMap<>();
    private final AtomicInteger turn = new AtomicInteger();
    private final List<String> nodes;
    private final HttpServer server;

    RoundRobin(List<String> nodes) {
        this.nodes = nodes;
        this.server = Loopback.serve(this::forward);
    }

    String url() {
        return Loopback.url(server);
    }

    private void forward(HttpExchange exchange) throws IOException {
        String node = nextNode();
        var request = HttpRequest.newBuilder(URI.create(node + exchange.getRequestURI())).timeout(TIMEOUT)
                .method(exchange.getRequestMethod(),
                        BodyPublishers.ofByteArray(exchange.getRequestBody().readAllBytes()));
        HEADERS.stream().filter(exchange.getRequestHeaders()::containsKey)
                .forEach(name -> request.header(name, exchange.getRequestHeaders().getFirst(name)));
        HttpResponse<byte[]> response;
        try {
            response = client.send(request.build(), BodyHandlers.ofByteArray());
        } catch (IOException | InterruptedException _) {
            failedAt.put(node, System.nanoTime());
            exchange.sendResponseHeaders(502, -1);
            return;
        }
        exchange.sendResponseHeaders(response.statusCode(), response.body().length == 0 ? -1 : response.body().length);
        exchange.getResponseBody().write(response.body());
    }

    private String nextNode() {
        failedAt.values().removeIf(time -> System.nanoTime() - time > SHUNNED_FOR.toNanos());
        List<String> healthy = nodes.stream().filter(node -> !failedAt.containsKey(node)).toList();
        List<String> candidates = healthy.isEmpty() ? nodes : healthy;
        return candidates.get(turn.getAndIncrement() % candidates.size());
    }

    @Override
    public void close() {
        server.stop(0);
        client.shutdownNow();
    }
}
