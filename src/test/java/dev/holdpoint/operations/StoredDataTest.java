package dev.holdpoint.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestClock;
import dev.holdpoint.testing.TestDatabase;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.vault.Vault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Data that an earlier build stored, which every later build must open and resume. Its keys guard nothing else. Once a
 * version is released, a failure here calls for a migration, not for {@code -Dtest=StoredDataTest -Dregenerate}.
 */
class StoredDataTest {

    private static final Path FIXTURE = Path.of("src/test/resources/stored-data/format-1");
    private static final Path BACKUP = FIXTURE.resolve("backup.zip");
    private static final Path KEYSET = FIXTURE.resolve("master.keyset");
    private static final Path FACTS = FIXTURE.resolve("facts.json");

    private static final String STATE = "state of the stored call";
    private static final String ASK = """
            {"resultType": "input_required", "requestState": "%s", "inputRequests": {"confirm": {
              "method": "elicitation/create", "params": {"mode": "form", "message": "Rückzahlung?", "requestedSchema": {
                "type": "object", "properties": {"reason": {"type": "string"}}, "required": ["reason"]}}}}}"""
            .formatted(STATE);

    /** What the tenant's application would have kept. */
    record Facts(Instant at, UUID tenantId, String apiKey, String agentKey, String browserToken, String finishedCall) {}

    @AutoClose
    private final ScriptedServer server = ScriptedServer.modern();

    @Test
    void storedCallsOpenAndResume() throws Exception {
        if (Boolean.getBoolean("regenerate")) {
            regenerate();
        }
        Facts facts = TestClient.JSON.readValue(FACTS, Facts.class);
        TestDatabase database = TestDatabase.create();
        new Backup(BACKUP).restore(database.dataSource());
        var clock = new TestClock();
        clock.set(facts.at());
        server.requireBearer(Agent.TOKEN);

        try (TestNode node = TestNode.start(database, clock, "holdpoint.keyset-file=" + KEYSET)) {
            pointAtServer(node, facts.tenantId());
            var tenant = new TestTenant(node, facts.tenantId(), "assistant", facts.apiKey(), facts.agentKey());
            TestClient inbox = tenant.mcp(facts.browserToken()).under("/input-requests");
            TestResponse pending = inbox.get("").expect(200);
            assertThat(pending.text("/requests/0/questions/0/message")).isEqualTo("Rückzahlung?");
            assertThat(pending.text("/requests/1/questions/0/arguments/message")).isEqualTo("marker-question");

            server.once("tools/call",
                    retry -> retry.result("{\"content\":[],\"structuredContent\":" + retry.params() + "}"));
            TestResponse resumed = inbox.post("/" + pending.text("/requests/0/id"), Agent.YES).expect(200);
            TestResponse approved = inbox.post("/" + pending.text("/requests/1/id"), Map.of("action", "accept"));
            TestResponse repeated = startOnce(tenant);

            TestResponse retry = tenant.agent().get("/calls/" + resumed.text("/call/id"));
            assertThat(retry.text("/result/structuredContent/requestState")).isEqualTo(STATE);
            assertThat(retry.text("/result/structuredContent/arguments/message")).isEqualTo("marker-question");
            assertThat(approved.text("/call/status")).isEqualTo("completed");
            assertThat(repeated.text("/id")).isEqualTo(facts.finishedCall());
            assertThat(repeated.text("/result/content/0/text")).isEqualTo("done");
            assertThat(server.effects()).as("the approved call alone").hasSize(1);
        }
    }

    @Test
    void anEarlierBackupIsRefusedByADatabaseThatIsFurtherOn() {
        TestDatabase database = TestDatabase.create();
        Flyway.configure().dataSource(database.dataSource()).load().migrate();

        assertThatThrownBy(() -> new Backup(BACKUP).restore(database.dataSource())).isInstanceOf(Refusal.class)
                .hasMessageContaining("Restore into a new database");
    }

    private static void regenerate() throws Exception {
        try (ScriptedServer server = ScriptedServer.modern(); TestNode node = TestNode.start()) {
            TestTenant tenant = node.newTenant();
            Agent agent = Agent.of(tenant, server);
            String finished = startOnce(tenant).text("/id");
            server.once("tools/call", call -> call.result(ASK));
            agent.pause("ada");
            node.actuator().post("/keyset/" + tenant.id()).expect(204);
            tenant.agent().post("/calls", Agent.call("wipe", "ada")).expect(202);
            String token = tenant.browserToken("ada");

            Files.createDirectories(FIXTURE);
            Files.deleteIfExists(BACKUP);
            new Backup(BACKUP).write(node.database().dataSource());
            Files.copy(node.database().keysetFile(), KEYSET, StandardCopyOption.REPLACE_EXISTING);
            TestClient.JSON.writerWithDefaultPrettyPrinter().writeValue(FACTS,
                    new Facts(node.clock().instant(), tenant.id(), tenant.apiKey(), tenant.agentKey(), token,
                            finished));
        }
    }

    private static TestResponse startOnce(TestTenant tenant) {
        return tenant.agent().header("Idempotency-Key", "once").post("/calls", Agent.call("act", "ada")).expect(200);
    }

    /** Only the port differs. The API cannot change it, since a new URL ends an endpoint's calls. */
    private void pointAtServer(TestNode node, UUID tenantId) {
        Vault vault = node.bean(Vault.class);
        UUID id = node.jdbc().sql("select id from endpoint").query(UUID.class).single();
        byte[] stored = node.jdbc().sql("select sealed_url from endpoint").query(byte[].class).single();
        assertThat(vault.open(tenantId, "endpoint.url", id, stored)).asString(UTF_8).startsWith("http://127.0.0.1:");
        node.jdbc().sql("update endpoint set sealed_url = ?")
                .param(vault.seal(tenantId, "endpoint.url", id, server.url().toString().getBytes(UTF_8))).update();
    }
}
