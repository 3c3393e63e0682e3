package dev.holdpoint.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * The far side of every contender, as a process of its own: an MCP server of both eras, a model and a webhook receiver.
 * The tool {@code echo} returns its {@code text}. The tool {@code confirm} first asks for a form of {@code fields}
 * strings, and returns its text followed by their values. Texts never need escaping.
 */
final class ToolServer {

    static final String MODERN = "2026-07-28";
    static final String LEGACY = "2025-11-25";

    private static final String INFO = "{\"name\":\"bench\",\"version\":\"1\"}";
    private static final String CACHEABLE = "\"resultType\":\"complete\",\"ttlMs\":60000,\"cacheScope\":\"private\",";

    private final AtomicLong effects = new AtomicLong();
    private final AtomicLong ids = new AtomicLong();
    private final Set<String> deliveries = ConcurrentHashMap.newKeySet();
    private final Map<Long, CompletableFuture<JsonNode>> openAsks = new ConcurrentHashMap<>();

    public static void main(String[] arguments) throws IOException {
        HttpServer.serve(Integer.parseInt(arguments[0]), new ToolServer()::handle);
    }

    private void handle(HttpMessage request, HttpConnection client) throws IOException {
        switch (request.path()) {
            case "/counts" ->
                client.respond(200, "", "{\"effects\":" + effects + ",\"deliveries\":" + deliveries.size() + "}");
            case "/model/responses" -> client.respond(200, "", ScriptedModel.respond(request.json()));
            case "/hook" -> {
                deliveries.add(request.headers().get("webhook-id"));
                client.respond(200, "", "{}");
            }
            default -> {
                if (request.startLine().startsWith("POST")) {
                    mcp(request, client);
                } else {
                    // There is no standalone stream, and a session is only a name.
                    client.respond(request.startLine().startsWith("GET") ? 405 : 200, "", "");
                }
            }
        }
    }

    private void mcp(HttpMessage request, HttpConnection client) throws IOException {
        JsonNode message = request.json();
        boolean modern = MODERN.equals(request.headers().get("mcp-protocol-version"));
        switch (message.has("id") ? message.path("method").asString("response") : "notification") {
            case "tools/call" -> call(message, modern, client);
            case "response" -> {
                client.respond(202, "", "");
                openAsks.remove(message.get("id").asLong()).complete(message.get("result"));
            }
            case "notification" -> client.respond(202, "", "");
            case "initialize" -> client.respond(200, "Mcp-Session-Id: s" + ids.incrementAndGet() + "\r\n",
                    success(message, "\"protocolVersion\":" + message.at("/params/protocolVersion")
                            + ",\"capabilities\":{\"tools\":{}},\"serverInfo\":" + INFO));
            case "server/discover" -> client.respond(200, "", success(message, CACHEABLE + "\"supportedVersions\":[\""
                    + MODERN + "\"],\"capabilities\":{\"tools\":{}},\"_meta\":{\"io.modelcontextprotocol/serverInfo\":"
                    + INFO + "}"));
            case "tools/list" -> client.respond(200, "", success(message, (modern ? CACHEABLE : "") + tools(request)));
            case "ping" -> client.respond(200, "", success(message, ""));
            default -> client.respond(modern ? 404 : 200, "",
                    reply(message, "\"error\":{\"code\":-32601,\"message\":\"Method not found\"}"));
        }
    }

    private void call(JsonNode call, boolean modern, HttpConnection client) throws IOException {
        JsonNode params = call.get("params");
        String text = params.at("/arguments/text").asString();
        String complete = modern ? "\"resultType\":\"complete\"," : "";
        if (params.get("name").asString().equals("echo")) {
            client.respond(200, "", success(call, complete + act(text)));
        } else if (!modern) {
            askInBand(call, text, client);
        } else if (params.path("requestState").asString("").equals(text)) {
            client.respond(200, "", success(call, complete + act(text + values(params.at("/inputResponses/confirm")))));
        } else {
            client.respond(200, "", success(call, "\"resultType\":\"input_required\",\"requestState\":\"" + text
                    + "\",\"inputRequests\":{\"confirm\":{" + question(params) + "}}"));
        }
    }

    private void askInBand(JsonNode call, String text, HttpConnection client) throws IOException {
        long id = ids.incrementAndGet();
        var answer = new CompletableFuture<JsonNode>();
        openAsks.put(id, answer);
        client.write("HTTP/1.1 200 \r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n"
                + frame("{\"jsonrpc\":\"2.0\",\"id\":" + id + "," + question(call.get("params")) + "}"));
        client.write(frame(success(call, act(text + values(answer.join())))) + "0\r\n\r\n");
    }

    private String act(String text) {
        effects.incrementAndGet();
        return "\"content\":[{\"type\":\"text\",\"text\":\"" + text + "\"}]";
    }

    /** {@code /mcp} has the two tools, {@code /mcp/100} has a hundred, and {@code /mcp/100/50} takes 50 ms to list them. */
    private static String tools(HttpMessage request) {
        String[] path = request.path().split("/", -1);
        int count = path.length > 2 ? Integer.parseInt(path[2]) : 2;
        if (path.length > 3) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Long.parseLong(path[3])));
        }
        return IntStream.range(0, count).mapToObj(i -> switch (i) {
            case 0 -> "echo";
            case 1 -> "confirm";
            default -> "tool" + i;
        }).map(name -> "{\"name\":\"" + name + "\",\"description\":\"Returns its text.\",\"inputSchema\":{\"type\":"
                + "\"object\",\"properties\":{\"text\":{\"type\":\"string\"},\"fields\":{\"type\":\"integer\"}}}}")
                .collect(joining(",", "\"tools\":[", "]"));
    }

    private static String question(JsonNode params) {
        return "\"method\":\"elicitation/create\",\"params\":{\"mode\":\"form\",\"message\":\""
                + Forms.messageFor(params.at("/arguments/text").asString())
                + "\",\"requestedSchema\":{\"type\":\"object\","
                + "\"required\":[\"f0\"],\"properties\":"
                + Forms.of(params.at("/arguments/fields").asInt(1), "{\"type\":\"string\"}") + "}}";
    }

    private static String values(JsonNode answer) {
        return answer.path("content").valueStream().map(JsonNode::asString).collect(joining());
    }

    private static String success(JsonNode request, String members) {
        return reply(request, "\"result\":{" + members + "}");
    }

    private static String reply(JsonNode request, String member) {
        return "{\"jsonrpc\":\"2.0\",\"id\":" + request.get("id") + "," + member + "}";
    }

    private static String frame(String message) {
        String event = "data: " + message + "\n\n";
        return Integer.toHexString(event.length()) + "\r\n" + event + "\r\n";
    }
}
