package dev.holdpoint.testing.servers;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.protocol.Revision;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** An MCP server on loopback that records every request, counts side effects, and misbehaves when told to. */
public final class ScriptedServer implements AutoCloseable {

    /** Ways in which real legacy servers differ. */
    public enum Trait {
        /** Asks come on the GET stream, naming no call. */
        ASKS_ON_STANDING_STREAM,
        /** GET is answered with 405. */
        NO_STANDING_STREAM,
        /** A call gets one JSON body, at its end. */
        JSON_RESPONSES,
        /** Streams are primed and numbered, and replayed after {@code Last-Event-ID}. */
        RESUMABLE,
        /** A resumed stream opens and stays empty. */
        NEVER_REPLAYS,
        /** DELETE is answered with 405. */
        REFUSES_DELETE
    }

    private record Tool(ObjectNode definition, Function<ToolCall, JsonNode> body) {}

    /** Its own, since a node may still send to an earlier server that had the same port. */
    private final String path = "/mcp/" + UUID.randomUUID();
    private final ModernSide modern = new ModernSide(this);
    private final Map<String, LegacySession> sessions = new ConcurrentHashMap<>();
    private final Map<String, Tool> tools = Collections.synchronizedMap(new LinkedHashMap<>());
    private final Set<Trait> traits = ConcurrentHashMap.newKeySet();
    private final Map<String, Queue<Consumer<Received>>> once = new ConcurrentHashMap<>();
    private final Map<String, Consumer<Received>> always = new ConcurrentHashMap<>();
    private final Queue<Received> received = new ConcurrentLinkedQueue<>();
    private final Queue<JsonNode> effects = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Void> finish = new CompletableFuture<>();

    private volatile List<Revision> revisions;
    private volatile Predicate<String> admits = _ -> true;
    private volatile String challenge;
    private HttpServer http;
    private int port;

    private ScriptedServer(Revision... revisions) {
        this.revisions = List.of(revisions);
        StandardTools.addTo(this);
        start();
    }

    public static ScriptedServer modern() {
        return speaking(Revision.V2026_07_28);
    }

    public static ScriptedServer legacy(Trait... traits) {
        return speaking(Revision.V2025_11_25).with(traits);
    }

    /** Give the revisions oldest first. */
    public static ScriptedServer speaking(Revision... revisions) {
        return new ScriptedServer(revisions);
    }

    public String url() {
        return "http://127.0.0.1:" + port + path;
    }

    public ScriptedServer with(Trait... more) {
        traits.addAll(List.of(more));
        return this;
    }

    public void switchTo(Revision... others) {
        revisions = List.of(others);
    }

    /** From now on any other token, or none, gets a 401. */
    public ScriptedServer requireBearer(String... accepted) {
        return requireBearer(List.of(accepted), "Bearer error=\"invalid_token\"");
    }

    /** The tokens are looked at for each request, so they may be an issuer's live ones. */
    public ScriptedServer requireBearer(Collection<String> accepted, String otherwise) {
        challenge = otherwise;
        admits = header -> accepted.stream().anyMatch(token -> ("Bearer " + token).equals(header));
        return this;
    }

    public ScriptedServer tool(String name, Function<ToolCall, JsonNode> body) {
        return tool(name, "{}", body);
    }

    /** Adds or replaces a tool. The JSON is added to its definition; with {@code taskSupport} it runs as a task. */
    public ScriptedServer tool(String name, String definition, Function<ToolCall, JsonNode> body) {
        ObjectNode whole = Json.object().put("name", name).put("description", "The " + name + " tool");
        whole.putObject("inputSchema").put("type", "object");
        tools.put(name, new Tool(whole.setAll((ObjectNode) Json.MAPPER.readTree(definition)), body));
        return this;
    }

    /** Takes over the next request with this {@link Received#method}. Several scripts queue up. */
    public ScriptedServer once(String method, Consumer<Received> reply) {
        scriptsFor(method).add(reply);
        return this;
    }

    /** Takes over every request with this {@link Received#method}. */
    public ScriptedServer always(String method, Consumer<Received> reply) {
        always.put(method, reply);
        return this;
    }

    public List<Received> received() {
        return List.copyOf(received);
    }

    public List<Received> received(String method) {
        return received.stream().filter(request -> request.method().equals(method)).toList();
    }

    public List<Received> calls() {
        return received("tools/call");
    }

    /** The arguments of each call that acted. */
    public List<JsonNode> effects() {
        return List.copyOf(effects);
    }

    public int sessions() {
        return sessions.size();
    }

    /** Whether every session has its GET stream open. */
    public boolean hasListeners() {
        return sessions.values().stream().allMatch(LegacySession::isListenedTo);
    }

    /** In-band asks that still wait. */
    public int openAsks() {
        return sessions.values().stream().mapToInt(LegacySession::openAsks).sum();
    }

    /** Sends a message on every session's GET stream. */
    public void push(String message) {
        sessions.values().forEach(session -> session.push(Message.of(Json.MAPPER.readTree(message))));
    }

    /** Stops waiting, as the TypeScript SDK does after a minute. Under 2026, every requestState expires. */
    public void timeOutAsks() {
        sessions.values().forEach(LegacySession::timeOutAsks);
        modern.timeOutAsks();
    }

    /** Ends the connections of legacy streams. The tools go on waiting. */
    public void cutStreams() {
        sessions.values().forEach(LegacySession::cutStreams);
    }

    /** Loses sessions, tasks and requestStates, as in a restart. */
    public void forget() {
        sessions.keySet().forEach(this::end);
        modern.forget();
    }

    /** Lets every call of the tool {@code slow} finish, now and later. */
    public void finishSlowCalls() {
        finish.complete(null);
    }

    /** Closes the port and all connections. Nothing is forgotten. */
    public synchronized void stop() {
        http.stop(0);
    }

    /** Listens again, on the same port. */
    public synchronized void start() {
        try {
            http = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port), 4096);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        http.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        http.createContext(path, this::handle);
        http.start();
        port = http.getAddress().getPort();
    }

    @Override
    public void close() {
        stop();
        forget();
        finish.completeExceptionally(new ToolCall.Ended());
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    void acted(JsonNode arguments) {
        effects.add(arguments);
    }

    void awaitFinish() {
        finish.join();
    }

    ObjectNode toolList() {
        ObjectNode list = Json.object();
        list.putArray("tools").addAll(new ArrayList<>(tools.values()).stream().map(Tool::definition).toList());
        return list;
    }

    boolean isTask(Received call) {
        Tool tool = tools.get(call.params().path("name").asString());
        return tool != null && tool.definition.has("execution");
    }

    Function<ToolCall, JsonNode> toolFor(Received call) {
        Tool tool = tools.get(call.params().path("name").asString());
        return tool != null ? tool.body : _ -> {
            throw new ToolCall.Refusal(ErrorCodes.INVALID_PARAMS, "Unknown tool", null);
        };
    }

    private void handle(HttpExchange exchange) throws IOException {
        Received request = new Received(exchange);
        received.add(request);
        Consumer<Received> script = scriptFor(request.method());
        boolean isModern = request.params().path(Mcp.META).has(Mcp.PROTOCOL_VERSION);
        if (!admits.test(request.header("Authorization"))) {
            request.withHeader("WWW-Authenticate", challenge).respond(401);
        } else if (script != null) {
            script.accept(request);
        } else if (isModern && revisions.contains(Revision.V2026_07_28)) {
            modern.handle(request);
        } else if (!revisions.getFirst().isLegacy()) {
            request.respond(400, "application/json", """
                    {"jsonrpc":"2.0","id":$id,"error":{"code":-32022,"message":"Unsupported protocol version",
                     "data":{"supported":["2026-07-28"]}}}""");
        } else {
            legacy(request);
        }
    }

    private Consumer<Received> scriptFor(String method) {
        Consumer<Received> script = scriptsFor(method).poll();
        return script == null ? always.get(method) : script;
    }

    private Queue<Consumer<Received>> scriptsFor(String method) {
        return once.computeIfAbsent(method, _ -> new ConcurrentLinkedQueue<>());
    }

    private void legacy(Received request) {
        String id = request.header(Mcp.SESSION_HEADER);
        LegacySession session = id == null ? null : sessions.get(id);
        if (request.method().equals("initialize")) {
            initialize(request);
        } else if (session == null) {
            request.respond(id == null ? 400 : 404, new Message.Failure(NullNode.getInstance(), -32000, "No session"));
        } else if (!request.method().equals("DELETE")) {
            session.handle(request);
        } else if (has(Trait.REFUSES_DELETE)) {
            request.respond(405);
        } else {
            end(id);
            request.respond(200);
        }
    }

    private void initialize(Received request) {
        Revision revision = Revision.of(request.params().path("protocolVersion").asString()).filter(revisions::contains)
                .orElse(revisions.stream().filter(Revision::isLegacy).toList().getLast());
        String id = UUID.randomUUID().toString();
        sessions.put(id, new LegacySession(this));
        request.withHeader(Mcp.SESSION_HEADER, id).result("""
                {"protocolVersion":"%s","serverInfo":{"name":"scripted","version":"1"},
                 "capabilities":{"tools":{"listChanged":true},"tasks":{"cancel":{},"requests":{"tools":{"call":{}}}}}}
                """.formatted(revision.id()));
    }

    private void end(String id) {
        Optional.ofNullable(sessions.remove(id)).ifPresent(LegacySession::end);
    }
}
