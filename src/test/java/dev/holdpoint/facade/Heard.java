package dev.holdpoint.facade;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.protocol.Json;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The messages of one HTTP response, as they come. */
public final class Heard implements AutoCloseable {

    private final JsonNode request;
    private final HttpResponse<Stream<String>> response;
    private final BlockingQueue<JsonNode> messages = new LinkedBlockingQueue<>();
    private volatile String lastEventId;

    Heard(JsonNode request, HttpResponse<Stream<String>> response) {
        this.request = request;
        this.response = response;
        Thread.startVirtualThread(this::read);
    }

    JsonNode request() {
        return request;
    }

    int status() {
        return response.statusCode();
    }

    String header(String name) {
        return response.headers().firstValue(name).orElse(null);
    }

    String lastEventId() {
        return Guest.patiently().until(() -> lastEventId, Objects::nonNull);
    }

    JsonNode next() {
        try {
            return requireNonNull(messages.poll(40, TimeUnit.SECONDS), "No message came");
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The next message, which must have this method. */
    JsonNode next(String method) {
        JsonNode message = next();
        assertThat(message.path("method").asString("")).as("the method of %s", message).isEqualTo(method);
        return message;
    }

    /** Skips notifications. */
    public JsonNode result() {
        return last("result");
    }

    JsonNode error() {
        return last("error");
    }

    @Override
    public void close() {
        response.body().close();
    }

    private JsonNode last(String part) {
        JsonNode message = Stream.generate(this::next).filter(one -> one.has("id")).findFirst().orElseThrow();
        assertThat(message.has(part)).as("%s in %s", part, message).isTrue();
        assertThat(message.get("id").asString()).isEqualTo(request.get("id").asString());
        return message.get(part);
    }

    private void read() {
        try {
            response.body().forEach(line -> {
                if (line.startsWith("id: ")) {
                    lastEventId = line.substring(4);
                } else if (line.startsWith("{") || line.startsWith("data: {")) {
                    messages.add(Json.MAPPER.readTree(line.substring(line.indexOf('{'))));
                }
            });
        } catch (UncheckedIOException | IllegalStateException _) {
            // The test hung up, or stopped the node.
        }
    }
}
