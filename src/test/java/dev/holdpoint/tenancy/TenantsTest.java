package dev.holdpoint.tenancy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TenantsTest {

    private final TestNode node = TestNode.shared();
    private final TestTenant tenant = node.newTenant();

    @Test
    void theOperatorAndTenantsKeepToTheirOwnRoutes() {
        node.client().get("/v1/tenants").expectProblem(401, "unauthenticated");
        node.client().get("/v1/%74enants").expectProblem(401, "unauthenticated");
        tenant.api().get("/v1/tenants").expectProblem(403, "operator_only");
        node.operator().get("/v1/instances").expectProblem(403, "tenant_key_required");
        assertThat(node.operator().get("/v1/tenants/" + tenant.id()).expect(200).text("/name")).isEqualTo("Test");
    }

    @Test
    void aTenantThatLostItsKeysGetsANewOne() {
        tenant.api().delete("/v1/keys/" + tenant.api().get("/v1/keys").text("/keys/0/id")).expect(204);
        tenant.api().get("/v1/keys").expect(401);

        String key = node.operator().post("/v1/tenants/" + tenant.id() + "/keys").expect(201).text("/apiKey");

        node.client().bearer(key).get("/v1/keys").expect(200);
    }

    @Test
    void instancesOfOneNameInTwoTenantsAreApart() {
        TestTenant other = node.newTenant();
        other.api().put("/v1/instances/private", Map.of()).expect(201);

        other.api().delete(other.instancePath()).expect(204);

        tenant.api().get(tenant.instancePath()).expect(200);
        tenant.api().get("/v1/instances/private").expect(404);
        assertThat(tenant.api().get("/v1/instances").at("/instances").findValuesAsString("id"))
                .containsExactly("assistant");
    }

    @Test
    void aKeyBoundToAnInstanceSeesNoOtherAndDiesWithIt() {
        tenant.api().put("/v1/instances/other", Map.of()).expect(201);
        TestClient bound = node.client().bearer(tenant.api()
                .post("/v1/keys", Map.of("name", "k", "scopes", List.of("manage"), "instance", "other"))
                .text("/apiKey"));

        bound.get(tenant.instancePath()).expect(404);
        bound.put("/v1/instances/new", Map.of()).expect(404);
        assertThat(bound.get("/v1/instances").at("/instances").findValuesAsString("id")).containsExactly("other");
        bound.delete("/v1/instances/other").expect(204);
        bound.get("/v1/instances").expect(401);
    }

    @Test
    void ofSimultaneousPutsOneCreates() {
        var puts = Stream.generate(() -> tenant.api().async(api -> api.put("/v1/instances/new", Map.of()))).limit(8)
                .toList();

        assertThat(puts.stream().map(put -> put.join().status())).containsOnly(200, 201).containsOnlyOnce(201);
    }

    @Test
    void originsAreStoredAsBrowsersSpellThem() {
        TestResponse put = tenant.api().put(tenant.instancePath(), Map.of("allowedOrigins",
                List.of(" https://Bücher.example/\n", "http://localhost:3000", "http://[::1]:80")));

        assertThat(put.expect(200).at("/allowedOrigins").toString())
                .isEqualTo("[\"https://xn--bcher-kva.example\",\"http://localhost:3000\",\"http://[::1]\"]");
        for (String wrong : List.of("*", "null", "https://*.example.com", "https://example.com/chat", "example.com")) {
            assertThat(tenant.api().put(tenant.instancePath(), Map.of("allowedOrigins", List.of(wrong)))
                    .expectProblem(400, "invalid_request")).contains("allowedOrigins[0]");
        }
    }
}
