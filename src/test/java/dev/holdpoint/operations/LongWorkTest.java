package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.TestDatabase;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Work that takes as long as its tables are large. Here it is a lock that makes it long. */
class LongWorkTest {

    private static final Duration TIMEOUT = Duration.ofSeconds(6);
    private static final String IMPATIENT = "spring.datasource.hikari.data-source-properties.socketTimeout="
            + TIMEOUT.toSeconds();

    private static final int MORE_THAN_THE_POOL = 20;
    private static final String BLOCKED = """
            from pg_stat_activity
            where datname = current_database() and wait_event_type = 'Lock'""";

    private final TestDatabase database = TestDatabase.create();

    @AutoClose
    private final ScriptedServer server = ScriptedServer.modern();

    @Test
    void aMigrationOutlastsTheSocketsTimeout() throws Exception {
        Flyway.configure().dataSource(database.dataSource()).target("9").load().migrate();
        CompletableFuture<TestNode> starting;
        try (var _ = holding("lock table call in row exclusive mode")) {
            starting = CompletableFuture.supplyAsync(() -> TestNode.start(database, IMPATIENT),
                    work -> Thread.ofPlatform().start(work));
            awaitBlocked();
            Thread.sleep(TIMEOUT.plusSeconds(1));
        }

        try (TestNode node = starting.join()) {
            Agent agent = Agent.of(node.newTenant(), server);
            agent.finish(agent.pause("ada"));
        }
    }

    @Test
    void aLongErasureEndsAndHoldsUpNoCall() throws Exception {
        try (TestNode node = TestNode.start(database, IMPATIENT)) {
            TestTenant tenant = node.newTenant();
            Agent agent = Agent.of(tenant, server);
            agent.finish(agent.pause("subject-to-erase"));
            Supplier<TestResponse> startOnce = () -> tenant.agent().header("Idempotency-Key", "once")
                    .post("/calls", Agent.call("act", "subject-to-erase")).expect(200);
            String first = startOnce.get().text("/id");
            TestResponse answeredMeanwhile = agent.pause("subject-to-erase");
            agent.pause("subject-to-erase");

            List<CompletableFuture<TestResponse>> erasing;
            try (var _ = holding("select from input_request where status <> 'pending' for update")) {
                erasing = Stream.generate(() -> tenant.api()
                        .async(api -> api.post("/v1/subjects/erase", Map.of("subject", "subject-to-erase"))))
                        .limit(MORE_THAN_THE_POOL).toList();
                awaitBlocked();
                Thread.sleep(TIMEOUT.plusSeconds(1));
                assertThat(startOnce.get().text("/id")).isEqualTo(first);
                agent.finish(answeredMeanwhile);
                agent.finish(agent.pause("subject-to-erase"));
            }

            erasing.forEach(erasure -> erasure.join().expect(204));
            assertThat(database.tablesHolding("subject-to-erase")).isEmpty();
        }
    }

    @Test
    void aTenantsLongDeletionHoldsUpNoCallAndLeavesNone() throws Exception {
        try (TestNode node = TestNode.start(database)) {
            TestTenant tenant = node.newTenant();
            Agent agent = Agent.of(tenant, server);
            TestResponse answeredMeanwhile = agent.pause("subject-to-erase");

            CompletableFuture<TestResponse> deleting;
            try (var _ = holding("select from consent_rule for update")) {
                deleting = node.operator().async(api -> api.delete("/v1/tenants/" + tenant.id()));
                awaitBlocked();
                agent.finish(answeredMeanwhile);
                agent.pause("subject-to-erase");
            }

            deleting.join().expect(204);
            assertThat(database.tablesHolding("subject-to-erase")).isEmpty();
        }
    }

    @Test
    void anErasureThatLosesItsConnectionSaysSoAndErasesNothing() throws Exception {
        try (TestNode node = TestNode.start(database)) {
            TestTenant tenant = node.newTenant();
            Agent agent = Agent.of(tenant, server);
            TestResponse call = agent.pause("ada");
            agent.finish(call);

            try (var _ = holding("select from event for update")) {
                var erasing = tenant.api().async(api -> api.delete(tenant.instancePath()));
                awaitBlocked();
                database.jdbc().sql("select pg_terminate_backend(pid) " + BLOCKED).query().listOfRows();
                erasing.join().expectProblem(503, "database_unavailable");
            }

            agent.read(call).expect(200);
        }
    }

    private Connection holding(String lock) throws SQLException {
        Connection connection = database.dataSource().getConnection();
        connection.setAutoCommit(false);
        try (var statement = connection.createStatement()) {
            statement.execute(lock);
        }
        return connection;
    }

    private void awaitBlocked() {
        await().atMost(Duration.ofMinutes(2)).until(() -> database.jdbc().sql("select count(*) > 0 " + BLOCKED)
                .query(Boolean.class).single());
    }
}
