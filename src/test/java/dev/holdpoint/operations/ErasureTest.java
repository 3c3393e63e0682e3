package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.store.Retention;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Looks in every table there is, so that a table added later is not forgotten. */
class ErasureTest {

    // Its own, because three months pass here.
    @AutoClose
    private static final TestNode NODE = TestNode.start();

    @AutoClose
    private final ScriptedServer server = ScriptedServer.modern();
    private final TestTenant tenant = NODE.newTenant();
    private final Agent agent = Agent.of(tenant, server);
    private final String subject = "subject-" + UUID.randomUUID();

    @Test
    void erasingASubjectLeavesNoTraceAndSparesOthers() {
        leaveTraces();
        TestResponse others = agent.pause("somebody else");
        assertThat(NODE.database().tablesHolding(subject)).contains("call", "input_request", "event", "credential",
                "api_key", "token",
                "remembered_approval");

        tenant.api().post("/v1/subjects/erase", Map.of("subject", subject)).expect(204);

        assertThat(NODE.database().tablesHolding(subject)).isEmpty();
        agent.finish(others);
    }

    @Test
    void onlyAKeyForTheWholeTenantErases() {
        for (String key : List.of(tenant.agentKey(), tenant.newKeyFor(subject, "manage"))) {
            NODE.client().bearer(key).post("/v1/subjects/erase", Map.of("subject", subject)).expect(403);
        }
    }

    @Test
    void deletingATenantLeavesNoTrace() {
        leaveTraces();

        NODE.operator().delete("/v1/tenants/" + tenant.id()).expect(204);

        assertThat(NODE.database().tablesHolding(tenant.id().toString())).isEmpty();
        assertThat(NODE.database().tablesHolding(subject)).isEmpty();
        tenant.api().get("/v1/instances").expect(401);
    }

    @Test
    void aNewInstanceOfTheSameNameInheritsNothing() {
        TestResponse call = agent.pause(subject);

        tenant.api().delete(tenant.instancePath()).expect(204);
        tenant.api().put(tenant.instancePath(), Map.of()).expect(201);

        agent.read(call).expect(404);
        assertThat(tenant.mcp().get("/events").body()).doesNotContain(subject);
    }

    @Test
    void resultsGoAfterADayAndTheAuditAfterNinety() {
        TestResponse call = agent.pause(subject);
        agent.finish(call);
        tenant.browserToken(subject);

        pass(Duration.ofHours(23));
        assertThat(agent.read(call).json().has("result")).isTrue();

        pass(Duration.ofHours(1));
        assertThat(agent.read(call).expect(200).json().has("result")).isFalse();

        pass(Duration.ofDays(88));
        assertThat(NODE.database().tablesHolding(subject)).containsExactlyInAnyOrder("call", "input_request", "event");

        pass(Duration.ofDays(1));
        assertThat(NODE.database().tablesHolding(subject)).isEmpty();
    }

    @Test
    void smallBatchesMissNothingAndALockedRowGoesNextTime() throws SQLException {
        TestResponse oldest = agent.pause(subject);
        agent.finish(oldest);
        NODE.clock().advance(Duration.ofHours(1));
        IntStream.range(0, 3).forEach(_ -> agent.finish(agent.pause(subject)));
        Instant due = NODE.clock().instant().plus(Duration.ofDays(91));

        try (Connection other = NODE.database().dataSource().getConnection(); var locking = other.createStatement()) {
            other.setAutoCommit(false);
            locking.execute("select from call where id = '" + oldest.text("/id") + "' for update");
            purgeRowByRow(due);
            other.rollback();
        }
        assertThat(tenant.mcp().get("/calls").at("/calls")).hasSize(1);
        assertThat(NODE.database().tablesHolding(subject)).doesNotContain("event");

        purgeRowByRow(due);
        assertThat(NODE.database().tablesHolding(subject)).isEmpty();
    }

    private static void purgeRowByRow(Instant now) {
        for (Retention kind : NODE.context().getBeansOfType(Retention.class).values()) {
            int erased;
            do {
                erased = kind.purge(now, 1);
            } while (erased > 0);
        }
    }

    private void leaveTraces() {
        tenant.newKeyFor(subject, "call");
        tenant.mcp()
                .put("/endpoints/tools/credential?subject=" + subject, Map.of("type", "bearer", "token", Agent.TOKEN))
                .expect(200);
        agent.pause(subject);
        String approval = tenant.agent().post("/calls", Agent.call("wipe", subject)).text("/inputRequest/id");
        tenant.mcp(tenant.browserToken(subject)).post("/input-requests/" + approval,
                Map.of("action", "accept", "values", Map.of("remember", "always"))).expect(200);
    }

    private static void pass(Duration time) {
        NODE.clock().advance(time);
        NODE.bean(Housekeeping.class).purge();
    }
}
