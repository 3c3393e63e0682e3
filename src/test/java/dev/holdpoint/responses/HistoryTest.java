package dev.holdpoint.responses;

import static dev.holdpoint.responses.Door.after;
import static dev.holdpoint.responses.Door.ask;
import static dev.holdpoint.responses.Door.decide;
import static dev.holdpoint.responses.Door.error;
import static dev.holdpoint.responses.Door.id;
import static dev.holdpoint.responses.Door.json;
import static dev.holdpoint.responses.Door.only;
import static dev.holdpoint.responses.Door.said;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class HistoryTest {

    private static final String NOT_FOUND = "previous_response_not_found";

    @AutoClose
    private final Door door = new Door();
    private final TestNode node = TestNode.shared();

    @Test
    void aResponseIsReadAsItWasSentUntilItIsDeleted() {
        JsonNode response = door.create(ask("never", "call shop__act {}").set("metadata", json("{\"ticket\":\"7\"}")));
        String path = "/responses/" + id(response);

        assertThat(door.client().get(path).expect(200).json()).isEqualTo(response);
        assertThat(door.client().delete(path).expect(200).at("/deleted").asBoolean()).isTrue();
        error(door.client().get(path), 404, "not_found");
        error(door.client().delete(path), 404, "not_found");
        error(door.post(after(response, ask("never", "more"))), 400, NOT_FOUND);
    }

    @Test
    void itIsWithinTheReachOfItsOwnSubjectInstanceAndTenantOnly() {
        JsonNode response = door.create(ask("never", "hello"));
        door.tenant.api().put("/v1/instances/other", Map.of()).expect(201);
        TestClient otherInstance = door.tenant.api().under("/v1/instances/other").header("Holdpoint-Subject", "ada");
        otherInstance.put("/model", Map.of("baseUrl", door.model.baseUrl())).expect(200);

        try (var otherTenant = new Door()) {
            for (TestClient stranger : List.of(door.client().header("Holdpoint-Subject", "bob"),
                    door.as(door.tenant.newKeyFor("bob", "call")), door.tenant.api().under(door.tenant.instancePath()),
                    otherInstance, otherTenant.client())) {
                error(stranger.get("/responses/" + id(response)), 404, "not_found");
                error(stranger.delete("/responses/" + id(response)), 404, "not_found");
                error(stranger.post("/responses", after(response, ask("never", "more"))), 400, NOT_FOUND);
            }
        }
    }

    @Test
    void aSubjectWithAnAccentIsTheSameFromAHeaderAsFromAKey() {
        TestResponse response = door.client().header("Holdpoint-Subject", "=?base64?em/Dqw==?=").post("/responses",
                ask("never", "hello"));

        door.as(door.tenant.newKeyFor("zoë", "call")).get("/responses/" + response.text("/id")).expect(200);
    }

    @Test
    void laterTurnsKeepTheConversationsNameButNotItsInstructions() {
        JsonNode first = door.client().header("Holdpoint-Conversation", "c-4")
                .post("/responses", ask("never", "hello").put("instructions", "Be brief.")).json();

        door.create(after(first, ask("never", "call shop__act {}")));

        assertThat(door.tenant.mcp().get("/calls").text("/calls/0/conversation")).isEqualTo("c-4");
        assertThat(door.model.received()).extracting(request -> request.body().has("instructions"))
                .containsExactly(true, false, false);
    }

    @Test
    void nothingIsStoredInTheClearAndNothingAtAllWithoutStore() {
        door.create(ask("never", "call shop__echo {\"word\":\"zebra\"}").put("store", false));
        assertThat(stored()).isZero();

        door.create(ask("never", "call shop__echo {\"word\":\"zebra\"}").put("instructions", "zebra"));

        List<String> rows = node.jdbc().sql("""
                select r::text from response r where tenant_id = :id
                union all select m::text from model_server m where tenant_id = :id""").param("id", door.tenant.id())
                .query(String.class).list();
        assertThat(rows).hasSize(2);
        for (String secret : List.of("zebra", Door.MODEL_KEY, door.model.baseUrl())) {
            assertThat(rows.toString()).doesNotContain(secret, HexFormat.of().formatHex(secret.getBytes(UTF_8)));
        }
    }

    @Test
    void historyThatCannotBeReadIsAnError() {
        JsonNode first = door.create(ask("never", "one"));
        JsonNode second = door.create(after(first, ask("never", "two")));

        node.jdbc().sql("update response set items = envelope where tenant_id = ? and previous_id is null")
                .param(door.tenant.id()).update();
        error(door.post(after(second, ask("never", "three"))), 500, "history_unreadable");
        door.client().delete("/responses/" + id(first)).expect(200);
        error(door.post(after(second, ask("never", "three"))), 400, "history_incomplete");

        assertThat(door.model.received()).hasSize(2);
    }

    @Test
    void aConversationIsKeptWholeUntilItHasLainIdleForItsRetention() {
        JsonNode first = door.create(ask("never", "one"));
        door.create(ask("never", "abandoned"));
        node.clock().advance(Duration.ofHours(2));
        door.create(after(first, ask("never", "two")));
        Instant due = node.clock().instant().plus(Duration.ofDays(30));

        node.bean(HistoryErasure.class).purge(due.minus(Duration.ofHours(1)), 100_000);
        assertThat(stored()).isEqualTo(2);
        node.bean(HistoryErasure.class).purge(due, 100_000);
        assertThat(stored()).isZero();
    }

    @Test
    void itGoesWithItsSubjectInstanceAndTenant() {
        door.create(ask("never", "of ada"));
        door.client().header("Holdpoint-Subject", "bob").post("/responses", ask("never", "of bob")).expect(200);
        door.tenant.api().put("/v1/instances/other", Map.of()).expect(201);
        TestClient other = door.tenant.api().under("/v1/instances/other");
        other.put("/model", Map.of("baseUrl", door.model.baseUrl())).expect(200);
        other.post("/responses", Map.of("model", "m", "input", "elsewhere")).expect(200);

        door.tenant.api().post("/v1/subjects/erase", Map.of("subject", "ada")).expect(204);
        assertThat(stored()).isEqualTo(2);
        door.tenant.api().delete(door.tenant.instancePath()).expect(204);
        assertThat(stored()).isEqualTo(1);
        node.operator().delete("/v1/tenants/" + door.tenant.id()).expect(204);
        assertThat(stored()).isZero();
    }

    @Test
    void anotherNodeTakesTheApprovalAndALongConversationIsRefused() {
        try (TestNode first = TestNode.start();
                TestNode second = first.startPeer("holdpoint.responses.max-history=64KB");
                var own = new Door(first)) {
            JsonNode paused = own.create(ask("always", "call shop__act {}"));
            first.stop();
            TestClient there = Door.at(own.tenant.on(second), own.tenant.apiKey());

            JsonNode done = there
                    .post("/responses",
                            after(paused, ask("always", decide(only(paused, "mcp_approval_request"), true))))
                    .expect(200).json();
            assertThat(said(done)).isEqualTo("Heard: done");

            JsonNode full = there.post("/responses", after(done, ask("never", "x".repeat(40_000)))).expect(200).json();
            error(there.post("/responses", after(full, ask("never", "more"))), 400, "context_length_exceeded");
            error(there.post("/responses", ask("never", "x".repeat(70_000))), 400, "context_length_exceeded");
        }
    }

    private int stored() {
        return node.jdbc().sql("select count(*) from response where tenant_id = ?").param(door.tenant.id())
                .query(Integer.class).single();
    }
}
