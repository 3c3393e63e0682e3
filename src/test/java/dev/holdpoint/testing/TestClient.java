package dev.holdpoint.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** An immutable HTTP client. A body is JSON text, bytes, or anything that Jackson can write. */
public record TestClient(String base, Map<String, String> headers) {

    public static final JsonMapper JSON = JsonMapper.builder().enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES).build();

    private static final HttpClient HTTP = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public TestClient(String base) {
        this(base, Map.of());
    }

    public TestClient bearer(String key) {
        return header("Authorization", "Bearer " + key);
    }

    public TestClient header(String name, String value) {
        var more = new HashMap<>(headers);
        more.put(name, value);
        return new TestClient(base, more);
    }

    public TestClient under(String path) {
        return new TestClient(base + path, headers);
    }

    public TestResponse get(String path) {
        return send("GET", path, null);
    }

    public TestResponse post(String path) {
        return send("POST", path, null);
    }

    public TestResponse post(String path, Object body) {
        return send("POST", path, body);
    }

    public TestResponse put(String path, Object body) {
        return send("PUT", path, body);
    }

    public TestResponse delete(String path) {
        return send("DELETE", path, null);
    }

    public TestResponse send(String method, String path, Object body) {
        HttpResponse<String> response = exchange(method, path, body, BodyHandlers.ofString());
        return new TestResponse(response.statusCode(), response.headers(), response.body());
    }

    /** For event streams: returns once the headers have come. Close the body to hang up. */
    public HttpResponse<Stream<String>> stream(String method, String path, Object body) {
        return exchange(method, path, body, BodyHandlers.ofLines());
    }

    /** Makes the request on a thread of its own, as for a long-poll. */
    public CompletableFuture<TestResponse> async(Function<TestClient, TestResponse> request) {
        return CompletableFuture.supplyAsync(() -> request.apply(this), Thread::startVirtualThread);
    }

    private <T> HttpResponse<T> exchange(String method, String path, Object body, BodyHandler<T> handler) {
        var request = HttpRequest.newBuilder(URI.create(base + path)).timeout(Duration.ofSeconds(90));
        if (body == null) {
            request.method(method, BodyPublishers.noBody());
        } else {
            request.method(method, BodyPublishers.ofByteArray(bytes(body))).header("Content-Type", "application/json");
        }
        headers.forEach(request::setHeader);
        try {
            return HTTP.send(request.build(), handler);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static byte[] bytes(Object body) {
        return switch (body) {
            case byte[] bytes -> bytes;
            case String text -> text.getBytes(UTF_8);
            default -> JSON.writeValueAsBytes(body);
        };
    }
}
