package dev.holdpoint.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.connector.Connector;
import dev.holdpoint.connector.ServerNotified;
import dev.holdpoint.connector.Target;
import dev.holdpoint.memory.Weights;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.testing.Ports;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CatalogueTest {

    private final TestNode node = TestNode.shared();
    private final TestTenant tenant = node.newTenant();
    private final TestClient files = tenant.mcp().under("/endpoints/files");
    private final Catalogue catalogue = node.bean(Catalogue.class);
    private final FakeServer server = new FakeServer();

    @BeforeEach
    void register() {
        files.put("", Map.of("url", server.url())).expect(201);
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void readsEveryPageEvenAfterAnEmptyCursorAndAddsConsent() {
        server.listing = request -> switch (request.json().at("/params/cursor").asString("first")) {
            case "first" -> with(FakeServer.page("a"), "nextCursor", "");
            case "" -> with(FakeServer.page("b", "a"), "nextCursor", "last");
            default -> FakeServer.page("c");
        };
        files.put("/consent/*", Map.of("effect", "allow"));
        files.put("/consent/b", Map.of("effect", "deny"));

        JsonNode tools = tenant.agent().get("/endpoints/files/tools").expect(200).json();

        assertThat(tools.findValuesAsString("name")).containsExactly("a", "b", "c");
        assertThat(tools.findValuesAsString("consent")).containsExactly("allow", "deny", "allow");
        assertThat(((Lookup.Found) find(null, "a")).definition().has("consent")).isFalse();
    }

    @Test
    void aListThatNeverEndsIsAnError() {
        server.listing = _ -> with(FakeServer.page("a"), "nextCursor", "again");
        assertThat(files.get("/tools").expectProblem(502, "malformed_tool_list")).contains("repeats");
    }

    @Test
    void aListIsFreshForItsTtlOrUntilTheServerSaysThatItChanged() {
        server.listing = _ -> with(FakeServer.page("a"), "ttlMs", 200_000);
        find(null, "a");
        node.clock().advance(Duration.ofSeconds(60));
        find(null, "a");
        assertThat(server.count("tools/list")).isOne();

        node.clock().advance(Duration.ofSeconds(140));
        find(null, "a");
        assertThat(server.count("tools/list")).isEqualTo(2);

        node.context().publishEvent(new ServerNotified(target(null).endpointId(), null, null, null,
                "notifications/tools/list_changed", Json.object()));
        find(null, "a");
        assertThat(server.count("tools/list")).isEqualTo(3);
    }

    @Test
    void aNewToolIsFoundBeforeTheListGoesStale() {
        server.listing = _ -> with(FakeServer.page("a"), "ttlMs", 200_000);
        assertThat(find(null, "b")).isInstanceOf(Lookup.Unlisted.class);

        server.listing = _ -> FakeServer.page("a", "b");
        node.clock().advance(Duration.ofSeconds(1));

        assertThat(find(null, "b")).isInstanceOf(Lookup.Found.class);
    }

    @ParameterizedTest
    @CsvSource({"private, 2", "public, 1", ", 2"})
    void onlyAPublicListIsSharedBetweenCredentials(String scope, int listings) {
        server.listing = _ -> with(with(FakeServer.page("a"), "ttlMs", 200_000), "cacheScope", scope);
        for (String subject : List.of("ada", "bob")) {
            files.put("/credential?subject=" + subject, Map.of("type", "bearer", "token", "token-of-" + subject));
            find(subject, "a");
            find(subject, "a");
        }
        assertThat(server.count("tools/list")).isEqualTo(listings);
    }

    @Test
    void listsThatOutweighASixteenthOfTheHeapAreNotAllKept() {
        Map<String, Object> heavy = Map.of("name", "a", "inputSchema", Map.of("enum", Collections.nCopies(200_000, 0)));
        server.listing = _ -> Map.of("tools", List.of(heavy), "ttlMs", 300_000);
        long tooMany = Runtime.getRuntime().maxMemory() / 16 / Weights.of(TestClient.JSON.valueToTree(heavy)) + 1;
        List<Target> targets = LongStream.range(0, tooMany).mapToObj(i -> "user-" + i).map(subject -> {
            files.put("/credential?subject=" + subject, Map.of("type", "bearer", "token", "token-of-" + subject));
            return target(subject);
        }).toList();
        // Its own, so that it pushes out no other test's lists.
        var own = new Catalogue(node.bean(Connector.class), node.clock());

        own.find(targets.getFirst(), "a");
        own.find(targets.getFirst(), "a");
        assertThat(server.count("tools/list")).isOne();

        await().atMost(Duration.ofMinutes(2)).until(() -> {
            targets.forEach(target -> assertThat(own.find(target, "a")).isInstanceOf(Lookup.Found.class));
            return server.count("tools/list") > tooMany;
        });
    }

    @Test
    void aToolWithAnInvalidHeaderAnnotationIsLeftOutAndTheCheckSaysSo() {
        server.listing = _ -> Map.of("tools", TestClient.JSON.readTree(
                """
                        [{"name":"good","inputSchema":{"type":"object"}},
                         {"name":"bad","inputSchema":{"type":"object","properties":{"a":{"type":"string","x-mcp-header":"a b"}}}}]"""));
        files.put("/consent/godo", Map.of("effect", "deny"));

        assertThat(files.get("/tools").json().findValuesAsString("name")).containsExactly("good");
        assertThat(find(null, "bad")).isInstanceOf(Lookup.Unavailable.class);
        assertThat(files.post("/check").json().findValuesAsString("code")).containsExactly("invalid_tool_definition",
                "unknown_tool");
    }

    @Test
    void aCheckAsksTheServerAnewAndRunsNothing() {
        files.put("/consent/whoami", Map.of("effect", "allow"));
        files.get("/tools").expect(200);

        TestResponse check = files.post("/check").expect(200);

        assertThat(Stream.of("/ok", "/protocolVersion", "/signIn", "/tools/allow/0", "/tools/ask/0").map(check::text))
                .containsExactly("true", "2026-07-28", "not_needed", "whoami", "ask");
        assertThat(List.of(server.count("tools/list"), server.count("tools/call"))).containsExactly(2L, 0L);
    }

    @Test
    void aCheckTellsAMissingSignInFromARejectedTokenAndADeadServer() {
        try (var issuer = new FakeIssuer()) {
            server.issuer = issuer;
            assertThat(checked()).containsExactly("true", "required", "authorization_required");
            files.get("/tools").expectProblem(409, "authorization_required");

            files.put("/credential", Map.of("type", "bearer", "token", "wrong"));
            assertThat(checked()).containsExactly("true", "rejected", "credential_rejected");
        }
        files.put("", Map.of("url", "http://127.0.0.1:" + Ports.free() + "/mcp"));
        assertThat(checked()).containsExactly("false", "unknown", "unreachable");
    }

    private Stream<String> checked() {
        return Stream.of("/reachable", "/signIn", "/faults/0/code").map(files.post("/check").expect(200)::text);
    }

    private Lookup find(String subject, String tool) {
        return catalogue.find(target(subject), tool);
    }

    private Target target(String subject) {
        return node.bean(Standings.class).read(Inquiry.about(tenant.id(), tenant.instance(), "files", subject))
                .orElseThrow().targetAsStored();
    }

    private static Map<String, Object> with(Map<String, Object> page, String field, Object value) {
        page.put(field, value);
        return page;
    }
}
