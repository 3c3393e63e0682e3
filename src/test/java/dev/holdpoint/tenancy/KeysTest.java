package dev.holdpoint.tenancy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KeysTest {

    private final TestNode node = TestNode.shared();
    private final TestTenant tenant = node.newTenant();

    @Test
    void aKeyStopsWorkingWhenItIsDeleted() {
        TestResponse key = create(tenant.api(), Map.of("name", "Büro", "scopes", List.of("answer"))).expect(201);
        TestClient holder = node.client().bearer(key.text("/apiKey"));
        holder.get(tenant.instancePath()).expect(200);

        TestResponse read = tenant.api().get("/v1/keys/" + key.text("/id")).expect(200);
        assertThat(read.text("/name")).isEqualTo("Büro");
        assertThat(read.body()).doesNotContain(key.text("/apiKey"));

        tenant.api().delete("/v1/keys/" + key.text("/id")).expect(204);
        holder.get(tenant.instancePath()).expectProblem(401, "unauthenticated");
    }

    @Test
    void onlyAHashIsStored() {
        String rows = node.jdbc().sql("select string_agg(k::text, '') from api_key k where tenant_id = ?")
                .param(tenant.id()).query(String.class).single();

        assertThat(rows).contains("admin").doesNotContain(tenant.apiKey().substring(4));
    }

    @Test
    void anAgentCannotManage() {
        assertThat(node.client().bearer(tenant.agentKey()).get("/v1/keys").expectProblem(403, "missing_scope"))
                .contains("'manage'");
    }

    @Test
    void aKeyMakesNoKeyThatReachesFurther() {
        tenant.api().put("/v1/instances/other", Map.of()).expect(201);
        TestClient narrow = node.client().bearer(create(tenant.api(), Map.of("name", "narrow", "scopes",
                List.of("manage", "call"), "instance", tenant.instance(), "subject", "ada")).text("/apiKey"));

        create(narrow, Map.of("name", "k", "scopes", List.of("answer"))).expectProblem(403, "missing_scope");
        create(narrow, Map.of("name", "k", "scopes", List.of("call"), "instance", "other")).expect(404);
        TestResponse made = create(narrow, Map.of("name", "k", "scopes", List.of("call"), "subject", "bob"))
                .expect(201);

        assertThat(made.text("/instance")).isEqualTo(tenant.instance());
        assertThat(made.text("/subject")).isEqualTo("ada");
        assertThat(narrow.get("/v1/keys").at("/keys").findValuesAsString("name")).containsExactly("narrow", "k");
        narrow.delete("/v1/keys/" + tenant.api().get("/v1/keys").text("/keys/0/id")).expect(404);
        narrow.delete(tenant.instancePath()).expectProblem(403, "key_too_narrow");
    }

    @Test
    void anotherTenantSeesNothing() {
        String id = tenant.api().get("/v1/keys").text("/keys/0/id");
        TestClient other = node.newTenant().api();

        other.get("/v1/keys/" + id).expect(404);
        other.delete("/v1/keys/" + id).expect(404);
        assertThat(other.get("/v1/keys").body()).doesNotContain(id);
    }

    @Test
    void listsComeInPages() {
        TestResponse first = tenant.api().get("/v1/keys?limit=1").expect(200);
        TestResponse second = tenant.api().get("/v1/keys?limit=1&cursor=" + first.text("/next")).expect(200);

        assertThat(first.text("/keys/0/name")).isEqualTo("admin");
        assertThat(second.text("/keys/0/name")).isEqualTo("agent");
        assertThat(second.json().has("next")).isFalse();
        tenant.api().get("/v1/keys?limit=1001").expect(400);
        tenant.api().get("/v1/keys?cursor=x").expect(400);
    }

    @Test
    void theActuatorIsTheOperators() {
        node.actuator().get("/prometheus").expect(200);
        node.actuator().bearer(tenant.apiKey()).get("/prometheus").expect(401);
        new TestClient(node.managementUrl()).get("/actuator/health/readiness").expect(200);
        node.operator().get("/actuator/prometheus").expect(404);
    }

    private static TestResponse create(TestClient client, Map<String, Object> body) {
        return client.post("/v1/keys", body);
    }
}
