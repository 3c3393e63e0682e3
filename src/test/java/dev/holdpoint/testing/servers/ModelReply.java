package dev.holdpoint.testing.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.holdpoint.protocol.Json;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/** The answer of a {@link ScriptedModel} to one request. */
public final class ModelReply {

    private final HttpExchange exchange;
    private final boolean streaming;
    private int sequence;

    ModelReply(HttpExchange exchange, boolean streaming) {
        this.exchange = exchange;
        this.streaming = streaming;
    }

    /** A completed response, streamed if that was asked for. It counts 10 tokens in and 20 out. */
    public void output(ObjectNode... items) throws IOException {
        ObjectNode response = response(items);
        if (!streaming) {
            raw(200, "application/json", response.toString());
            return;
        }
        event(named("created").set("response", response().put("status", "in_progress")));
        for (int index = 0; index < items.length; index++) {
            stream(index, items[index]);
        }
        event(named("completed").set("response", response));
    }

    public void error(int status, String code, String message) throws IOException {
        raw(status, "application/json", Json.object().set("error", Json.object().put("message", message)
                .put("type", "scripted_error").putNull("param").put("code", code)).toString());
    }

    public ModelReply header(String name, String value) {
        exchange.getResponseHeaders().set(name, value);
        return this;
    }

    public void raw(int status, String contentType, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        header("Content-Type", contentType).exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }

    public void event(String json) throws IOException {
        event((ObjectNode) Json.MAPPER.readTree(json));
    }

    public static ObjectNode response(ObjectNode... items) {
        ObjectNode response = Json.object().put("id", "resp_model").put("object", "response").put("status", "completed")
                .put("model", "scripted-1").putNull("error");
        response.putArray("output").addAll(List.of(items));
        response.putObject("usage").put("input_tokens", 10).put("output_tokens", 20).put("total_tokens", 30);
        return response;
    }

    private void stream(int index, ObjectNode item) throws IOException {
        Function<String, ObjectNode> about = name -> named(name).put("output_index", index).set("item_id",
                item.get("id"));
        ObjectNode begun = item.deepCopy().put("status", "in_progress");
        ObjectNode added = named("output_item.added").put("output_index", index).set("item", begun);
        if (item.has("arguments")) {
            begun.put("arguments", "");
            event(added);
            event(about.apply("function_call_arguments.delta").set("delta", item.get("arguments")));
            event(about.apply("function_call_arguments.done").set("arguments", item.get("arguments")));
        } else if (item.has("role")) {
            begun.putArray("content");
            event(added);
            streamText(about.andThen(event -> event.put("content_index", 0)), (ObjectNode) item.at("/content/0"));
        } else {
            event(added);
        }
        event(named("output_item.done").put("output_index", index).set("item", item));
    }

    private void streamText(Function<String, ObjectNode> about, ObjectNode part) throws IOException {
        event(about.apply("content_part.added").set("part", part.deepCopy().put("text", "")));
        for (String word : part.get("text").asString().split("(?<= )", -1)) {
            event(about.apply("output_text.delta").put("delta", word).set("logprobs", part.arrayNode()));
        }
        event(about.apply("output_text.done").set("text", part.get("text")).set("logprobs", part.arrayNode()));
        event(about.apply("content_part.done").set("part", part));
    }

    private void event(ObjectNode event) throws IOException {
        if (sequence == 0) {
            header("Content-Type", "text/event-stream").exchange.sendResponseHeaders(200, 0);
        }
        exchange.getResponseBody().write("event: %s\ndata: %s\n\n"
                .formatted(event.path("type").asString(), event.put("sequence_number", sequence++)).getBytes(UTF_8));
        exchange.getResponseBody().flush();
    }

    private static ObjectNode named(String name) {
        return Json.object().put("type", "response." + name);
    }
}
