package dev.holdpoint.responses;

import static dev.holdpoint.responses.Door.ask;
import static dev.holdpoint.responses.Door.error;
import static dev.holdpoint.responses.Door.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.tenancy.SubjectErased;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ScriptedModel;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.transaction.support.TransactionTemplate;

/** A response that is under way when its subject is erased leaves nothing behind. */
class ErasureTest {

    @AutoClose
    private final Door door = new Door();
    private final TestNode node = TestNode.shared();

    @Test
    void onlyResponsesThatBeginAfterTheLatestErasureAreStored() {
        for (int erasures = 0; erasures < 2; erasures++) {
            eraseWhileTheModelThinks("ada");
            door.create(ask("never", "hello"));
            assertThat(rowsIn("response")).isZero();
        }

        door.client().get("/responses/" + id(door.create(ask("never", "hello again")))).expect(200);
    }

    @Test
    void anotherSubjectsErasureChangesNothing() {
        eraseWhileTheModelThinks("bob");

        door.client().get("/responses/" + id(door.create(ask("never", "call shop__act {}")))).expect(200);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noToolIsCalledAfterTheErasure(boolean store) {
        eraseWhileTheModelThinks("ada");

        error(door.post(ask("never", "call shop__act {}").put("store", store)), 410, "subject_erased");

        assertThat(door.server.calls()).isEmpty();
        assertThat(rowsIn("response") + rowsIn("call")).isZero();
    }

    @Test
    void aResponseThatWaitsForAPersonIsNotStoredAsFailed() {
        var waiting = door.client().header("Holdpoint-Wait", "5")
                .async(client -> client.post("/responses", ask("never", "call shop__confirm {}")));
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !door.tenant.mcp().get("/input-requests").at("/requests").isEmpty());

        erase("ada");

        TestResponse response = waiting.join();
        assertThat(response.body()).doesNotContain("To go on");
        assertThat(rowsIn("response")).isZero();
    }

    @Test
    void aResponseThatEndsBeforeTheErasureCommitsIsNotStored() {
        node.bean(TransactionTemplate.class).executeWithoutResult(_ -> {
            node.context().publishEvent(new SubjectErased(door.tenant.id(), "ada"));
            CompletableFuture.runAsync(() -> door.create(ask("never", "hello"))).join();
        });

        assertThat(rowsIn("response")).isZero();
    }

    @Test
    void theRecordOfAnErasureLastsAWeek() {
        erase("ada");
        Instant now = node.clock().instant();

        node.bean(Erasures.class).purge(now.plus(Duration.ofDays(6)), 100_000);
        assertThat(rowsIn("subject_erasure")).isOne();
        node.bean(Erasures.class).purge(now.plus(Duration.ofDays(8)), 100_000);
        assertThat(rowsIn("subject_erasure")).isZero();
    }

    private void eraseWhileTheModelThinks(String subject) {
        door.model.then((request, reply) -> {
            erase(subject);
            ScriptedModel.obey(request, reply);
        });
    }

    private void erase(String subject) {
        door.tenant.api().post("/v1/subjects/erase", Map.of("subject", subject)).expect(204);
    }

    private int rowsIn(String table) {
        return node.jdbc().sql("select count(*) from " + table + " where tenant_id = ?").param(door.tenant.id())
                .query(Integer.class).single();
    }
}
