package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.facade.Guest;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.Certificate;
import dev.holdpoint.testing.RunningNode;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedModel;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.node.ObjectNode;

/** A new tenant that has one paused call, and takes as much of one kind as the node will give it. */
final class Hoard implements AutoCloseable {

    /** All that a node holds for long. */
    enum Kind {
        INBOX_POLLS, CALL_WAITS, FEED_POLLS, FEED_STREAMS, WAITING_STARTS, CALLS_IN_FLIGHT, LARGE_ARGUMENTS, HELD_ASKS,
        HELD_ASKS_WITH_STANDING_STREAMS, MCP_CALLS, MCP_LISTENERS, MCP_SESSIONS, MCP_SESSIONS_THAT_HEAR_A_SERVER,
        RESPONSES
    }

    private static final int AT_ONCE = 16;
    private static final String STREAM = "text/event-stream";

    private final Kind kind;
    private final ScriptedServer server;
    private final TlsFront front;
    private final ScriptedModel model = new ScriptedModel();
    private final CompletableFuture<Void> over = new CompletableFuture<>();
    private final Crowd crowd = new Crowd();
    private final TestTenant tenant;
    private final TestResponse paused;
    private final String inboxTag;
    private final TestClient session;
    private int sent;

    Hoard(RunningNode node, Kind kind) throws IOException {
        this(node, kind, null);
    }

    /** With a certificate, its server is on https. */
    Hoard(RunningNode node, Kind kind, Certificate certificate) throws IOException {
        this.kind = kind;
        server = switch (kind) {
            case HELD_ASKS -> ScriptedServer.legacy(ScriptedServer.Trait.NO_STANDING_STREAM);
            case HELD_ASKS_WITH_STANDING_STREAMS, MCP_SESSIONS_THAT_HEAR_A_SERVER -> ScriptedServer.legacy();
            default -> ScriptedServer.modern();
        };
        front = certificate == null ? null : new TlsFront(certificate, server.url());
        tenant = node.newTenant();
        paused = Agent.of(tenant, server, front == null ? server.url() : front.url()).pause("ada");
        inboxTag = tenant.mcp().get("/input-requests").header("ETag");
        session = new Guest(Revision.V2025_11_25, "{}", door()).next();
        model.always((_, _) -> over.join());
        tenant.api().put(tenant.instancePath() + "/model", Map.of("baseUrl", model.baseUrl())).expect(200);
    }

    static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(2)).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(10));
    }

    static long heldBytes(RunningNode node) {
        return node.actuator().get("/prometheus?includedNames=holdpoint_held_memory_bytes").expect(200).body().lines()
                .filter(line -> line.startsWith("holdpoint_held_memory_bytes "))
                .mapToLong(line -> (long) Double.parseDouble(line.split(" ", -1)[1])).findFirst().orElseThrow();
    }

    /** Asks for more until it is refused, or has asked that often. Returns the refusal. */
    String takeAll(int most) {
        Optional<String> refusal = Optional.empty();
        // Looking for a refusal reads every connection, so a large crowd looks less often.
        for (int nextLook = 0; refusal.isEmpty() && sent < most;) {
            takeSome();
            if (sent > nextLook) {
                refusal = refusal();
                nextLook = sent + sent / 32;
            }
        }
        return patiently().until(this::refusal, Optional::isPresent).orElseThrow();
    }

    int sent() {
        return sent;
    }

    TestTenant tenant() {
        return tenant;
    }

    /** Answers the paused call, which must then complete. */
    void answer() {
        tenant.mcp().post("/input-requests/" + paused.text("/inputRequest/id"), Agent.YES).expect(200);
        patiently().untilAsserted(() -> assertThat(new Agent(tenant).read(paused).text("/status"))
                .isEqualTo("completed"));
    }

    private Optional<String> refusal() {
        return crowd.whoHeard("HOLDPOINT_LIMITS_HELD_MEMORY");
    }

    private void takeSome() {
        for (int i = 0; i < AT_ONCE; i++) {
            takeOne("subject-" + sent++);
        }
        switch (kind) {
            case INBOX_POLLS, CALL_WAITS, FEED_POLLS, WAITING_STARTS, RESPONSES, MCP_CALLS ->
                // These say nothing while they wait. A request behind them keeps the crowd to the node's pace.
                new Agent(tenant).read(paused).expect(200);
            default -> patiently().until(() -> crowd.silent() == 0);
        }
    }

    private void takeOne(String subject) {
        TestClient agent = tenant.agent().header("Connection", "close");
        switch (kind) {
            case INBOX_POLLS ->
                crowd.send(tenant.mcp().header("If-None-Match", inboxTag), "/input-requests?wait=60", null);
            case CALL_WAITS -> crowd.send(agent, "/calls/" + paused.text("/id") + "?wait=60", null);
            case FEED_POLLS -> crowd.send(agent, "/events?after=now&wait=60", null);
            case FEED_STREAMS -> crowd.send(agent.header("Accept", STREAM), "/events?after=now", null);
            case WAITING_STARTS -> crowd.send(agent, "/calls?wait=60", Agent.call("slow", subject));
            case CALLS_IN_FLIGHT -> crowd.send(agent, "/calls?wait=0", Agent.call("slow", subject));
            case LARGE_ARGUMENTS -> crowd.send(agent, "/calls?wait=0",
                    Map.of("endpoint", "tools", "tool", "slow", "arguments", Map.of("text", "x".repeat(256 << 10))));
            case HELD_ASKS, HELD_ASKS_WITH_STANDING_STREAMS ->
                crowd.send(agent, "/calls", Agent.call("confirm", subject));
            case MCP_CALLS -> crowd.send(session, "", request("tools/call", "{'name':'tools__slow'}"));
            case MCP_LISTENERS -> crowd.send(
                    door().header(Mcp.VERSION_HEADER, Revision.V2026_07_28.id())
                            .header(Mcp.METHOD_HEADER, "subscriptions/listen").header("Accept", STREAM),
                    // The state must not pass it off as an answer.
                    "",
                    request("subscriptions/listen",
                            "{'requestState':'x','notifications':{'toolsListChanged':true},'_meta':{'"
                                    + Mcp.PROTOCOL_VERSION + "':'2026-07-28','" + Mcp.CLIENT_CAPABILITIES + "':{}}}"));
            case MCP_SESSIONS -> crowd.send(session, "", null);
            case MCP_SESSIONS_THAT_HEAR_A_SERVER ->
                crowd.send(session.header("Holdpoint-Subject", subject), "/tools", null);
            case RESPONSES -> crowd.send(tenant.api(), tenant.instancePath() + "/responses",
                    Map.of("model", "scripted", "input", "Hello", "store", false));
        }
    }

    private ObjectNode request(String method, String params) {
        return Guest.json("{'jsonrpc':'2.0','id':" + sent + ",'method':'" + method + "','params':" + params + "}");
    }

    private TestClient door() {
        return tenant.api().under("/mcp/" + tenant.instance());
    }

    /** Lets go of everything, and requires that the node does too. */
    @Override
    public void close() throws IOException {
        crowd.close();
        server.finishSlowCalls();
        server.close();
        if (front != null) {
            front.close();
        }
        over.complete(null);
        model.close();
        var changes = new AtomicInteger();
        patiently().pollInterval(Duration.ofMillis(200)).until(() -> {
            // Only a write finds out that a stream's reader has gone.
            tenant.mcp().put("/endpoints/tools/consent/act",
                    Map.of("effect", changes.getAndIncrement() % 2 == 0 ? "deny" : "allow")).expect(200);
            return heldBytes(tenant.node()) == 0;
        });
    }
}
