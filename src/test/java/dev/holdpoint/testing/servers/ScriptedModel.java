package dev.holdpoint.testing.servers;

import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.holdpoint.protocol.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A model server of the Responses API, on loopback, that keeps what it is sent and refuses what a stateless one would.
 *
 * <p>Unless told otherwise it obeys the user: each line {@code call NAME ARGUMENTS} becomes a function call. To anything
 * else it replies with "Heard: " and the texts that came since its last message, joined by " | ".
 */
public final class ScriptedModel implements AutoCloseable {

    public record Request(String uri, String authorization, JsonNode body) {

        public List<JsonNode> input(String type) {
            return body.path("input").valueStream().filter(item -> type(item).equals(type)).toList();
        }

        public List<String> toolOutputs() {
            return input("function_call_output").stream().map(item -> item.path("output").asString()).toList();
        }

        public List<String> toolNames() {
            return body.path("tools").valueStream().map(tool -> tool.path("name").asString()).toList();
        }
    }

    public interface Behaviour {

        void answer(Request request, ModelReply reply) throws IOException;
    }

    private static final Pattern ORDER = Pattern.compile("(?m)^call (\\S+) ?(.*)$");
    private static final AtomicInteger CALLS = new AtomicInteger();

    private final Queue<Request> received = new ConcurrentLinkedQueue<>();
    private final Queue<Behaviour> next = new ConcurrentLinkedQueue<>();
    private final HttpServer server;
    private volatile Behaviour usual = ScriptedModel::obey;

    public ScriptedModel() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(Thread::startVirtualThread);
        server.createContext("/v1/responses", this::serve);
        server.start();
    }

    public String baseUrl() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    /** For the next requests, one each. */
    public void then(Behaviour... behaviours) {
        next.addAll(List.of(behaviours));
    }

    public void always(Behaviour behaviour) {
        usual = behaviour;
    }

    public List<Request> received() {
        return List.copyOf(received);
    }

    public Request last() {
        return received().getLast();
    }

    /** For long runs, which would fill the heap. */
    public void forget() {
        received.clear();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    public static void obey(Request request, ModelReply reply) throws IOException {
        JsonNode input = request.body().path("input");
        var calls = ORDER.matcher(
                input.get(input.size() - 1).path("content").isMissingNode() ? "" : text(input.get(input.size() - 1)))
                .results().map(order -> call(order.group(1), order.group(2))).toArray(ObjectNode[]::new);
        var heard = new ArrayList<String>();
        for (JsonNode item : input) {
            if (item.path("role").asString("").equals("assistant")) {
                heard.clear();
            } else if (item.has("output") || (item.has("role") && !ORDER.matcher(text(item)).find())) {
                heard.add(text(item));
            }
        }
        reply.output(calls.length > 0 ? calls : new ObjectNode[]{say("Heard: " + String.join(" | ", heard))});
    }

    /** Every message has the same id, as nothing forbids across responses. */
    public static ObjectNode say(String text) {
        ObjectNode message = Json.object().put("type", "message").put("id", "msg_1").put("role", "assistant")
                .put("status", "completed");
        message.putArray("content").addObject().put("type", "output_text").put("text", text).putArray("annotations");
        return message;
    }

    public static ObjectNode call(String name, String arguments) {
        int number = CALLS.incrementAndGet();
        return Json.object().put("type", "function_call").put("id", "fc_" + number).put("call_id", "call_" + number)
                .put("name", name).put("arguments", arguments).put("status", "completed");
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            var request = new Request(exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    Json.parse(exchange.getRequestBody().readAllBytes()));
            received.add(request);
            var reply = new ModelReply(exchange, request.body().path("stream").asBoolean(false));
            String fault = faultOf(request);
            if (fault == null) {
                requireNonNullElse(next.poll(), usual).answer(request, reply);
            } else {
                reply.error(400, "invalid_value", fault);
            }
        }
    }

    private static String faultOf(Request request) {
        JsonNode body = request.body();
        if (body.has("previous_response_id") || body.path("store").asBoolean(true)) {
            return "This server keeps no state.";
        }
        if (Stream.concat(body.path("input").valueStream(), body.path("tools").valueStream())
                .anyMatch(item -> type(item).startsWith("mcp"))) {
            return "This server knows nothing of MCP.";
        }
        if (!request.toolNames().stream().allMatch(name -> name.matches("[A-Za-z0-9_-]{1,64}"))) {
            return "A function's name is not valid.";
        }
        List<String> calls = callIds(request, "function_call");
        return calls.equals(callIds(request, "function_call_output")) && Set.copyOf(calls).size() == calls.size()
                ? null
                : "Each function call needs an id of its own and one output.";
    }

    private static List<String> callIds(Request request, String type) {
        return request.input(type).stream().map(item -> item.path("call_id").asString()).sorted().toList();
    }

    private static String text(JsonNode item) {
        JsonNode content = item.has("output") ? item.path("output") : item.path("content");
        return content.isString() ? content.asString() : content.path(0).path("text").asString("");
    }

    private static String type(JsonNode item) {
        return item.path("type").asString("message");
    }
}
