package dev.holdpoint.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.testing.Scratch;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestTenant;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ClientCapabilities;
import io.modelcontextprotocol.spec.McpSchema.ElicitResult;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The MCP door between real SDKs, on two nodes behind a proxy that sends each request to the other one. */
class DoorIT {

    private static final List<String> TOOLS = List.of("legacy__form", "modern__form");
    /** Each call needs an approval and then a form: both are asked of the client, or else it is told of both. */
    private static final List<String> TRANSCRIPT = List.of(
            "legacy__form asked=2 told=0 ok", "modern__form asked=2 told=0 ok",
            "legacy__form asked=0 told=2 ok", "modern__form asked=0 told=2 ok");

    private static TestNode first;
    private static TestNode second;
    private static Peer proxy;

    private final TestTenant tenant = first.newTenant();

    @BeforeAll
    static void start() {
        first = TestNode.start(PatientNode.SETTING);
        second = first.startPeer(PatientNode.SETTING);
        proxy = balancer().serve();
    }

    @AfterAll
    static void stop() {
        proxy.close();
        second.close();
        first.close();
    }

    @ParameterizedTest
    @CsvSource({"node, sdk1", "node, sdk1-no-get", "node, sdk2", "node, mcp-remote", "python, 2026-07-28",
            "python, legacy"})
    void anSdksClientIsAskedOrTold(String language, String kind) {
        registerBothEras();
        int before = effects();

        Peer client = language.equals("node")
                ? Peer.node("door-client.js", kind)
                : Peer.python("mcp2", "door_client.py", kind);

        assertThat(transcriptOf(client, TOOLS)).isEqualTo(TRANSCRIPT);
        assertThat(effects()).isEqualTo(before + TRANSCRIPT.size());
    }

    @Test
    void theJavaSdksClientIsAskedOrTold() {
        registerBothEras();
        int before = effects();

        assertThat(Stream.of(true, false).flatMap(askable -> javaTranscript(askable).stream()).toList())
                .isEqualTo(TRANSCRIPT);
        assertThat(effects()).isEqualTo(before + TRANSCRIPT.size());
    }

    /** The recipe of docs/mcp-door.md for a server that speaks only stdio. */
    @Test
    void aStdioServerAsksThroughSupergateway() {
        try (Peer bridge = Peer.node("supergateway.js").serve()) {
            register("stdio", bridge.url(), List.of());

            assertThat(transcriptOf(Peer.node("door-client.js", "sdk2"), List.of("stdio__form")))
                    .containsExactly("stdio__form asked=2 told=0 ok", "stdio__form asked=0 told=2 ok");
        }
    }

    @ParameterizedTest
    @CsvSource({"2025-11-25, sessions, 30", "2026-07-28, default, 37"})
    void passesEveryRequiredServerScenario(String revision, String fixtureMode, int required) throws IOException {
        try (Peer fixture = Peer.node("fixture-server.js", fixtureMode).serve();
                Peer keyed = balancer().with("KEY", tenant.apiKey()).with("DOOR", "/mcp/assistant/fixture").serve()) {
            register("fixture", fixture.url(), List.of("sampling", "roots", "prompts", "resources"));
            tenant.mcp().put("/endpoints/fixture/consent/*", Map.of("effect", "allow")).expect(200);
            tenant.api().put(tenant.instancePath(), Map.of("allowedOrigins", List.of(originOf(keyed)))).expect(200);
            List<String> scenarios = requiredScenarios(revision);
            Path checks = Scratch.directory();

            String output = Peer.conformance("server", "--url", keyed.url(), "--requirements", revision, "-o",
                    checks.toString()).run().output();

            assertThat(scenarios).hasSize(required);
            assertThat(scenarios).allSatisfy(scenario -> {
                assertThat(output).containsPattern("✓ " + scenario + ": [1-9]\\d* passed, 0 failed");
                assertThat(checksOf(scenario, checks))
                        .noneMatch(check -> check.path("status").asString().equals("WARNING"));
            });
        }
    }

    /** The summary leaves out warnings, which are broken SHOULDs. */
    private static JsonNode checksOf(String scenario, Path results) throws IOException {
        try (Stream<Path> folders = Files.list(results)) {
            Path folder = folders
                    .filter(one -> one.getFileName().toString().matches("server-" + scenario + "-\\d{4}-.*"))
                    .findFirst().orElseThrow();
            return Json.parse(Files.readAllBytes(folder.resolve("checks.json")));
        }
    }

    private static List<String> requiredScenarios(String revision) throws IOException {
        return Files
                .readAllLines(Peer.ROOT.resolve(
                        "node/node_modules/@modelcontextprotocol/conformance/requirements/" + revision + ".yaml"))
                .stream().dropWhile(line -> !line.equals("server:")).skip(1).takeWhile(line -> line.startsWith("  - "))
                .map(line -> line.substring(4)).toList();
    }

    private List<String> transcriptOf(Peer client, List<String> tools) {
        Peer.Exit exit = client.with("DOOR", originOf(proxy) + "/mcp/assistant").with("KEY", tenant.apiKey())
                .with("INBOX", originOf(proxy) + tenant.instancePath() + "/mcp/input-requests")
                .with("TOOLS", String.join(",", tools)).with("HOME", Scratch.directory().toString()).run();
        assertThat(exit.status()).as(exit.output()).isZero();
        return exit.output().lines().filter(line -> line.contains(" asked=")).toList();
    }

    private List<String> javaTranscript(boolean askable) {
        var asked = new AtomicInteger();
        McpClient.SyncSpec spec = McpClient.sync(HttpClientStreamableHttpTransport.builder(originOf(proxy))
                .endpoint("/mcp/assistant")
                .requestBuilder(HttpRequest.newBuilder().header("Authorization", "Bearer " + tenant.apiKey())).build())
                .requestTimeout(Duration.ofSeconds(60));
        if (askable) {
            spec.capabilities(ClientCapabilities.builder().elicitation().build()).elicitation(form -> {
                asked.incrementAndGet();
                return ElicitResult.builder(ElicitResult.Action.ACCEPT).content(filledIn(form.requestedSchema()))
                        .build();
            });
        }
        try (McpSyncClient client = spec.build()) {
            client.initialize();
            client.listTools();
            return TOOLS.stream().map(tool -> {
                int told = 0;
                CallToolResult result = client.callTool(CallToolRequest.builder(tool).arguments(Map.of()).build());
                for (; Boolean.TRUE.equals(result.isError()) && told < 5; told++) {
                    Map<?, ?> call = (Map<?, ?>) result.meta().get("dev.holdpoint/call");
                    TestClient request = tenant.mcp().under("/input-requests/" + call.get("requestId"));
                    request.post("",
                            Map.of("action", "accept", "values", filledIn(request.get("").at("/questions/0/schema"))))
                            .expect(200);
                    result = client.callTool(CallToolRequest.builder("wait_for_call")
                            .arguments(Map.of("callId", call.get("callId"))).build());
                }
                return "%s asked=%d told=%d %s".formatted(tool, asked.getAndSet(0), told,
                        ((TextContent) result.content().getFirst()).text());
            }).toList();
        }
    }

    private static Map<String, Object> filledIn(Object schema) {
        return schema.toString().contains("reason") ? Map.of("reason", "ok") : Map.of();
    }

    private void registerBothEras() {
        register("legacy", Peers.TYPESCRIPT_1.url(), List.of());
        register("modern", Peers.TYPESCRIPT_2.url(), List.of());
    }

    private void register(String endpoint, String url, List<String> enable) {
        tenant.mcp().put("/endpoints/" + endpoint, Map.of("url", url, "enable", enable)).expect(201);
        tenant.mcp().put("/endpoints/" + endpoint + "/consent/count", Map.of("effect", "allow")).expect(200);
    }

    private int effects() {
        return Stream.of("legacy", "modern").mapToInt(endpoint -> tenant.agent()
                .post("/calls", Map.of("endpoint", endpoint, "tool", "count")).at("/result/content/0/text").asInt())
                .sum();
    }

    private static Peer balancer() {
        return Peer.node("proxy.js").with("NODES", first.url() + "," + second.url());
    }

    private static String originOf(Peer peer) {
        return peer.url().substring(0, peer.url().lastIndexOf('/'));
    }
}
