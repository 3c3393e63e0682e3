package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ActuatorTest {

    private static final String METRICS_KEY = "m".repeat(32);
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @AutoClose
    private static final TestNode NODE = TestNode.start("holdpoint.metrics-key=" + METRICS_KEY);

    @AutoClose
    private final ScriptedServer server = ScriptedServer.modern();
    private final TestTenant tenant = NODE.newTenant();
    private final Agent agent = Agent.of(tenant, server);
    private final TestClient actuator = NODE.actuator();
    private final TestClient probe = new TestClient(NODE.managementUrl() + "/actuator/health");

    @Test
    void onlyHealthIsOpenAndTheMetricsKeyOpensOnlyMetrics() {
        for (String path : List.of("", "/nodes", "/calls", "/tenants", "/tenants/" + tenant.id(), "/keyset")) {
            actuator.get(path).expect(200);
            actuator.bearer(METRICS_KEY).get(path).expectProblem(401, "unauthenticated");
            actuator.bearer(tenant.apiKey()).get(path).expect(401);
        }
        actuator.bearer(METRICS_KEY).get("/prometheus").expect(200);
        actuator.get("/env").expect(404);
        probe.get("/liveness").expect(200);
    }

    @Test
    void showsAndCancelsAPausedCallWithoutItsContent() {
        TestResponse call = agent.pause("marker-subject");

        TestResponse calls = actuator.get("/calls").expect(200);
        assertThat(calls.at("/oldestPending").findValuesAsString("callId")).contains(call.text("/id"));
        assertThat(actuator.get("/tenants/" + tenant.id()).text("/usage/pending")).isEqualTo("1");
        assertThat(calls.body() + actuator.get("/tenants").body() + actuator.get("/prometheus").body())
                .doesNotContain("marker");

        assertThat(actuator.delete("/calls/" + call.text("/id")).expect(200).text("/status")).isEqualTo("cancelled");
        assertThat(agent.read(call).text("/status")).isEqualTo("cancelled");
        actuator.delete("/calls/" + UUID.randomUUID()).expectProblem(404, "not_found");
        actuator.delete("/calls/nonsense").expect(400);
    }

    @Test
    void aSuspendedTenantIsRefusedAndGoesOnAfterwards() {
        TestResponse call = agent.pause("ada");

        assertThat(change(Map.of("suspended", true)).expect(200).text("/suspended")).isEqualTo("true");
        agent.read(call).expectProblem(403, "tenant_suspended");
        NODE.client().post("/v1/session", Map.of("apiKey", tenant.apiKey())).expectProblem(403, "tenant_suspended");

        change(Map.of("suspended", false)).expect(200);
        agent.finish(call);
    }

    @Test
    void aTenantPastItsRateSlowsNoOther() {
        assertThat(change(Map.of("requestsPerSecond", 1)).text("/limits/requestsPerSecond")).isEqualTo("1");

        TestResponse refused = Stream.generate(() -> tenant.api().get("/v1/instances")).limit(200)
                .filter(response -> response.status() != 200).findFirst().orElseThrow();

        assertThat(refused.expectProblem(429, "rate_limited")).contains("1 requests a second");
        assertThat(refused.header("Retry-After")).isEqualTo("1");
        NODE.newTenant().api().get("/v1/instances").expect(200);
        change(Map.of("requestsPerSecond", 0)).expect(200);
        tenant.api().get("/v1/instances").expect(200);
    }

    @Test
    void aWrongChangeIsRefused() {
        assertThat(change(Map.of("suspend", true)).expectProblem(400, "invalid_request")).contains("suspended");
        change(Map.of("heldStreams", -1)).expect(400);
        change(Map.of("heldStreams", "many")).expect(400);
    }

    @Test
    void aDrainedNodeIsNotReadyAndStillServes() {
        String self = "/nodes/" + actuator.get("/nodes").text("/self");

        // After another test's outage, the node is alive again only from its next heartbeat.
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> actuator.post(self, Map.of("draining", true)).expect(200));
        awaitReadiness(503);
        agent.finish(agent.pause("ada"));

        actuator.post(self, Map.of("draining", false)).expect(200);
        awaitReadiness(200);
    }

    @Test
    void anOutageOfTheDatabaseIsA503AndLosesNothing() {
        TestResponse call = agent.pause("ada");
        HikariDataSource pool = NODE.bean(HikariDataSource.class);
        long patience = pool.getConnectionTimeout();
        pool.setConnectionTimeout(500);
        NODE.database().goDown();
        try {
            agent.read(call).expectProblem(503, "database_unavailable");
            NODE.operator().post("/v1/tenants", Map.of("name", "n")).expectProblem(503, "database_unavailable");
            probe.get("/readiness").expect(503);
            probe.get("/liveness").expect(200);
        } finally {
            NODE.database().comeBack();
            pool.setConnectionTimeout(patience);
        }
        awaitReadiness(200);
        agent.finish(call);
    }

    @Test
    void theAlertsAndTheDashboardUseMetricsThatExist() throws Exception {
        agent.finish(agent.pause("ada"));
        String metrics = actuator.get("/prometheus").body();
        String queries = Files.readString(Path.of("deploy/prometheus/alerts.yml"))
                + Files.readString(Path.of("deploy/grafana/dashboard.json"));

        List<String> names = Pattern.compile("\\b(holdpoint|http|jvm|hikaricp|logback)_\\w+").matcher(queries).results()
                .map(match -> match.group()).distinct().toList();
        List<String> labels = Pattern.compile("\\b(outcome|pool|level)=\"\\w+\"").matcher(queries).results()
                .map(match -> match.group()).distinct().toList();

        assertThat(names).hasSizeGreaterThan(10)
                .allMatch(name -> metrics.lines().anyMatch(line -> line.matches(name + "[{ ].*")));
        assertThat(labels).isNotEmpty().allMatch(metrics::contains);
    }

    private TestResponse change(Map<String, Object> change) {
        return actuator.post("/tenants/" + tenant.id(), change);
    }

    private void awaitReadiness(int status) {
        await().atMost(PATIENCE).until(() -> probe.get("/readiness").status() == status);
    }
}
