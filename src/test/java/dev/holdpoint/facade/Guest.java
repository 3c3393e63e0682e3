package dev.holdpoint.facade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.protocol.HeaderValues;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.TestClient;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An MCP client of any revision that hides nothing of the wire. With several nodes, it takes them in turn. */
public final class Guest {

    public static final String ASKABLE = "{'elicitation':{'form':{},'url':{}},'sampling':{},'roots':{}}";

    private final List<TestClient> nodes;
    private final Revision revision;
    private final JsonNode capabilities;
    private final AtomicInteger turns = new AtomicInteger();
    private final AtomicInteger ids = new AtomicInteger();
    private String session;
    private JsonNode greeting;

    public Guest(Revision revision, String capabilities, TestClient... nodes) {
        this.nodes = List.of(nodes);
        this.revision = revision;
        this.capabilities = json(capabilities);
        if (revision.isLegacy()) {
            ObjectNode params = Json.object().put("protocolVersion", revision.id());
            Heard heard = send("initialize", params.set("capabilities", this.capabilities));
            greeting = heard.result();
            session = heard.header(Mcp.SESSION_HEADER);
            tell("notifications/initialized", "{}");
        }
    }

    public static ConditionFactory patiently() {
        return await().atMost(Duration.ofSeconds(60)).pollDelay(Duration.ZERO);
    }

    /** JSON with single quotes for double ones. */
    public static ObjectNode json(String text) {
        return (ObjectNode) Json.MAPPER.readTree(text.replace('\'', '"'));
    }

    public static String text(JsonNode result) {
        return result.at("/content/0/text").asString();
    }

    static ObjectNode accept(String content) {
        return Json.object().put("action", "accept").set("content", json(content));
    }

    JsonNode greeting() {
        return revision.isLegacy() ? greeting : send("server/discover", "{}").result();
    }

    public List<String> toolNames() {
        return send("tools/list", "{}").result().path("tools").valueStream().map(tool -> tool.path("name").asString())
                .toList();
    }

    JsonNode definition(String tool) {
        return send("tools/list", "{}").result().path("tools").valueStream()
                .filter(listed -> listed.path("name").asString().equals(tool)).findFirst().orElseThrow();
    }

    public Heard call(String tool) {
        return call(tool, "{}");
    }

    public Heard call(String tool, String arguments) {
        return send("tools/call", Json.object().put("name", tool).set("arguments", json(arguments)));
    }

    /** Calls the tool, responds to each ask in the way of this revision, and returns the last result. */
    public JsonNode converse(String tool, Function<JsonNode, JsonNode> responder) {
        return converse(call(tool), responder);
    }

    JsonNode converse(Heard first, Function<JsonNode, JsonNode> responder) {
        Heard heard = first;
        for (int messages = 0; messages < 100; messages++) {
            JsonNode message = heard.next();
            if (message.at("/result/resultType").asString("").equals("input_required")) {
                ObjectNode responses = Json.object();
                message.at("/result/inputRequests")
                        .forEachEntry((key, ask) -> responses.set(key, responder.apply(ask)));
                heard = retry(heard, message.path("result"), responses);
            } else if (!message.has("method")) {
                assertThat(message.has("result")).as("a result in %s", message).isTrue();
                return message.path("result");
            } else if (message.has("id")) {
                respond(message, responder.apply(message));
            }
        }
        throw new AssertionError("The call never ended");
    }

    Heard retry(Heard first, JsonNode round, JsonNode responses) {
        ObjectNode params = (ObjectNode) first.request().path("params").deepCopy();
        params.set("inputResponses", responses).set("requestState", round.get("requestState"));
        return send(first.request().path("method").asString(), params);
    }

    void respond(JsonNode ask, JsonNode result) {
        post(new Message.Success(ask.get("id"), result));
    }

    void refuse(JsonNode ask, int code) {
        post(new Message.Failure(ask.get("id"), code, "No"));
    }

    void tell(String method, String params) {
        post(new Message.Notification(method, json(params)));
    }

    Heard send(String method, String params) {
        return send(method, json(params));
    }

    Heard send(String method, ObjectNode params) {
        TestClient client = next();
        if (!revision.isLegacy()) {
            params.withObjectProperty(Mcp.META).put(Mcp.PROTOCOL_VERSION, revision.id()).set(Mcp.CLIENT_CAPABILITIES,
                    capabilities);
            String name = Stream.of("name", "uri", "taskId").filter(params::has).findFirst()
                    .map(field -> params.get(field).asString()).orElse("");
            client = client.header(Mcp.METHOD_HEADER, method).header(Mcp.NAME_HEADER, HeaderValues.encode(name));
        }
        ObjectNode request = Json.object().put("jsonrpc", "2.0").put("id", ids.incrementAndGet()).put("method", method)
                .set("params", params);
        return new Heard(request, client.stream("POST", "", Json.bytes(request)));
    }

    /** What is sent from here on belongs to no call. Under revision 2026-07-28 the acknowledgement is read first. */
    Heard listen(String filter) {
        if (revision.isLegacy()) {
            return new Heard(null, next().stream("GET", "", null));
        }
        Heard heard = send("subscriptions/listen", "{'notifications':" + filter + "}");
        assertThat(heard.next().path("method").asString()).isEqualTo("notifications/subscriptions/acknowledged");
        return heard;
    }

    Heard resume(Heard broken) {
        return new Heard(broken.request(),
                next().header("Last-Event-ID", broken.lastEventId()).stream("GET", "", null));
    }

    public TestClient next() {
        TestClient client = nodes.get(turns.getAndIncrement() % nodes.size()).header(Mcp.VERSION_HEADER, revision.id());
        client = client.headers().containsKey("Accept")
                ? client
                : client.header("Accept", "application/json, text/event-stream");
        return session == null ? client : client.header(Mcp.SESSION_HEADER, session);
    }

    private void post(Message message) {
        next().post("", message.bytes()).expect(202);
    }
}
