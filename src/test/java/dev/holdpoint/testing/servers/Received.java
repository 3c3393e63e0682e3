package dev.holdpoint.testing.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import java.io.IOException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** One HTTP request that a {@link ScriptedServer} got, and the means to answer it in any way. */
public final class Received {

    private final HttpExchange exchange;
    private final String text;
    private final JsonNode body;

    Received(HttpExchange exchange) throws IOException {
        this.exchange = exchange;
        byte[] bytes = exchange.getRequestBody().readAllBytes();
        text = new String(bytes, UTF_8);
        body = Json.parse(bytes);
    }

    /** The JSON-RPC method; {@code response} for an answer to an ask; {@code GET} or {@code DELETE}. */
    public String method() {
        return exchange.getRequestMethod().equals("POST")
                ? body.path("method").asString("response")
                : exchange.getRequestMethod();
    }

    public String header(String name) {
        return exchange.getRequestHeaders().getFirst(name);
    }

    public String text() {
        return text;
    }

    public JsonNode body() {
        return body;
    }

    public JsonNode params() {
        return body.path("params");
    }

    public JsonNode id() {
        return body.has("id") ? body.get("id") : NullNode.getInstance();
    }

    public Received withHeader(String name, String value) {
        exchange.getResponseHeaders().add(name, value);
        return this;
    }

    /** A whole response. {@code $id} in the content stands for the request's id, as JSON. */
    public void respond(int status, String contentType, String content) {
        respond(status, contentType, content.replace("$id", id().toString()).getBytes(UTF_8));
    }

    public void respond(int status) {
        respond(status, "text/plain", "");
    }

    public void respond(int status, Message message) {
        respond(status, "application/json", message.bytes());
    }

    public void result(String json) {
        respond(200, new Message.Success(id(), Json.MAPPER.readTree(json)));
    }

    public void error(int status, int code, String message) {
        respond(status, new Message.Failure(id(), code, message));
    }

    /** Starts an event stream if there is none yet, and sends exactly this text. {@code $id} is replaced. */
    public Received stream(String frames) {
        write(frames.replace("$id", id().toString()).getBytes(UTF_8));
        return this;
    }

    /** Ends the response, or closes the connection if none has begun. */
    public synchronized void hangUp() {
        exchange.close();
    }

    /** False if the client has gone. */
    public synchronized boolean write(byte[] frames) {
        try {
            if (exchange.getResponseCode() < 0) {
                exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
                exchange.sendResponseHeaders(200, 0);
            }
            exchange.getResponseBody().write(frames);
            exchange.getResponseBody().flush();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    boolean isStreaming() {
        return exchange.getResponseCode() > 0;
    }

    private synchronized void respond(int status, String contentType, byte[] content) {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", contentType);
            exchange.sendResponseHeaders(status, content.length == 0 ? -1 : content.length);
            exchange.getResponseBody().write(content);
        } catch (IOException _) {
            // The client has gone, which a server cannot help.
        }
    }

    @Override
    public String toString() {
        return method() + " " + text;
    }
}
