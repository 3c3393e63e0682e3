package dev.holdpoint.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.protocol.Revision;
import dev.holdpoint.tenancy.SubjectErased;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestTenant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;

class StandingsTest {

    private static final JsonNode REFUND = TestClient.JSON.readTree("""
            {"name":"refund","description":"Refunds","inputSchema":{"type":"object"}}""");
    private static final JsonNode DESTRUCTIVE = TestClient.JSON.readTree("""
            {"name":"refund","annotations":{"destructiveHint":true}}""");

    private final TestNode node = TestNode.shared();
    private final TestTenant tenant = node.newTenant();
    private final TestClient billing = tenant.mcp().under("/endpoints/billing");
    private final RememberedApprovals approvals = node.bean(RememberedApprovals.class);

    @BeforeEach
    void register() {
        billing.put("", Map.of("url", "https://mcp.example.com/mcp", "protocolVersion", "2026-07-28",
                "toolProtocolVersions", Map.of("old", "2025-11-25"))).expect(201);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # own, *,   plain, destructive
            ,      ,      ASK,   ASK
            ,      allow, ALLOW, ASK
            ,      deny,  DENY,  DENY
            allow, deny,  ALLOW, ALLOW
            ask,   allow, ASK,   ASK
            deny,  allow, DENY,  DENY
            """)
    void theToolsOwnRuleWinsAndHintsOnlyTighten(String own, String wildcard, Effect plain, Effect destructive) {
        Optional.ofNullable(own).ifPresent(effect -> billing.put("/consent/refund", Map.of("effect", effect)));
        Optional.ofNullable(wildcard).ifPresent(effect -> billing.put("/consent/*", Map.of("effect", effect)));

        Standing standing = read("refund", "ada", null);

        assertThat(List.of(standing.effect(REFUND), standing.effect(DESTRUCTIVE))).containsExactly(plain, destructive);
        assertThat(standing.isDenied()).isEqualTo(plain == Effect.DENY);
        assertThat(standing.hasOwnRule()).isEqualTo(own != null);
    }

    @Test
    void aToolsPinWinsOverTheEndpoints() {
        assertThat(read("old", null, null).targetAsStored().pin()).isEqualTo(Revision.V2025_11_25);
        assertThat(read("refund", null, null).targetAsStored().pin()).isEqualTo(Revision.V2026_07_28);
    }

    @Test
    void concurrentCallersEachGetTheirOwnCredentialOrElseTheSharedOne() {
        setToken(null, "shared");
        IntStream.range(0, 5).forEach(i -> setToken("u" + i, "own-" + i));

        var headers = IntStream.range(0, 60).mapToObj(i -> CompletableFuture
                .supplyAsync(() -> authorization(read("refund", "u" + i % 6, null)), Thread::startVirtualThread))
                .toList();

        for (int i = 0; i < headers.size(); i++) {
            assertThat(headers.get(i).join()).isEqualTo(i % 6 == 5 ? "Bearer shared" : "Bearer own-" + i % 6);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"abc\r\n", "\uFEFFabc", " Bearer abc\n"})
    void aPastedTokenIsTheSameAsACleanOne(String pasted) {
        setToken(null, pasted);
        assertThat(authorization(read("refund", null, null))).isEqualTo("Bearer abc");
    }

    @Test
    void aPinnedCredentialFollowsItsReplacementAndNeverFallsBack() {
        setToken(null, "shared");
        setToken("ada", "first");
        Standing began = read("refund", "ada", null);
        assertThat(authorization(began)).isEqualTo("Bearer first");

        setToken("ada", "second");
        assertThat(authorization(pinned(began.credentialId()))).isEqualTo("Bearer second");
        assertThat(authorization(pinned(null))).isNull();

        billing.delete("/credential?subject=ada").expect(204);
        assertThat(pinned(began.credentialId()).connect()).isInstanceOfSatisfying(Connection.Unusable.class,
                unusable -> assertThat(unusable.fault().code()).isEqualTo("credential_missing"));
        assertThat(pinned(began.credentialId()).targetAsStored().headers()).isEmpty();
    }

    @Test
    void anApprovalIsRememberedForOneSubjectToolAndDefinition() {
        approvals.remember(read("refund", "ada", "c1"), REFUND, false, "test");
        JsonNode reordered = TestClient.JSON.readTree("""
                {"inputSchema":{"type":"object"},"description":"Refunds","name":"refund"}""");

        assertThat(read("refund", "ada", "c2").remembers(reordered)).isTrue();
        assertThat(read("refund", "ada", "c1").remembers(DESTRUCTIVE)).isFalse();
        assertThat(read("refund", "bob", "c1").remembers(REFUND)).isFalse();
        assertThat(read("refund", null, "c1").remembers(REFUND)).isFalse();
        assertThat(read("charge", "ada", "c1").remembers(REFUND)).isFalse();
    }

    @Test
    void anApprovalForAConversationStaysThereUntilItsSubjectRevokesIt() {
        approvals.remember(read("refund", "ada", "c1"), DESTRUCTIVE, true, "test");
        approvals.remember(read("refund", "ada", "c1"), REFUND, true, "test");
        assertThat(read("refund", "ada", "c1").remembers(REFUND)).isTrue();
        assertThat(read("refund", "ada", "c2").remembers(REFUND)).isFalse();

        JsonNode listed = tenant.mcp().get("/approvals?endpoint=billing").expect(200).at("/approvals");
        assertThat(listed).hasSize(1);
        String path = "/approvals/" + listed.get(0).get("id").asString();
        TestClient bob = tenant.mcp(tenant.newKeyFor("bob", "answer"));
        assertThat(bob.get("/approvals").expect(200).at("/approvals")).isEmpty();
        bob.delete(path).expect(404);
        node.newTenant().mcp().get(path).expect(404);
        tenant.agent().get("/approvals").expect(403);
        tenant.mcp(tenant.newKeyFor("ada", "answer")).delete(path).expect(204);

        assertThat(read("refund", "ada", "c1").remembers(REFUND)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"'', a b c d", "&subject=ada, a b d", "&endpoint=billing, a c d", "&endpoint=billing&subject=ada, a d"})
    void approvalsArePagedInOrderAcrossEndpoints(String filter, String expected) {
        tenant.mcp().put("/endpoints/crm", Map.of("url", "https://crm.example.com/mcp")).expect(201);
        approvals.remember(read("a", "ada", null), REFUND, false, "test");
        approvals.remember(read(new Inquiry(tenant.id(), tenant.instance(), "crm", "b", "ada", null, false, null)),
                REFUND, false, "test");
        approvals.remember(read("c", "bob", null), REFUND, false, "test");
        approvals.remember(read("d", "ada", null), REFUND, false, "test");

        var tools = new ArrayList<String>();
        for (String cursor = ""; cursor != null;) {
            JsonNode page = tenant.mcp().get("/approvals?limit=1" + filter + "&cursor=" + cursor).expect(200).json();
            tools.addAll(page.findValuesAsString("tool"));
            cursor = page.path("next").stringValue(null);
        }

        assertThat(tools).containsExactly(expected.split(" "));
    }

    @Test
    void anErasedSubjectKeepsNeitherCredentialNorApproval() {
        setToken("ada", "hers");
        setToken("bob", "his");
        approvals.remember(read("refund", "ada", null), REFUND, false, "test");

        node.bean(TransactionTemplate.class)
                .executeWithoutResult(_ -> node.context().publishEvent(new SubjectErased(tenant.id(), "ada")));

        assertThat(billing.get("/credentials").json().findValuesAsString("subject")).containsExactly("bob");
        assertThat(read("refund", "ada", null).remembers(REFUND)).isFalse();
    }

    private void setToken(String subject, String token) {
        billing.put("/credential" + (subject == null ? "" : "?subject=" + subject),
                Map.of("type", "bearer", "token", token)).expect(200);
    }

    private Standing read(String tool, String subject, String conversation) {
        return read(new Inquiry(tenant.id(), tenant.instance(), "billing", tool, subject, conversation, false, null));
    }

    private Standing pinned(UUID credentialId) {
        return read(new Inquiry(tenant.id(), tenant.instance(), "billing", "refund", "ada", null, true, credentialId));
    }

    private Standing read(Inquiry inquiry) {
        return node.bean(Standings.class).read(inquiry).orElseThrow();
    }

    private static String authorization(Standing standing) {
        return ((Connection.Ready) standing.connect()).target().headers().get("Authorization");
    }
}
