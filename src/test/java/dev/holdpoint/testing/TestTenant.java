package dev.holdpoint.testing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A new tenant with one instance. {@code apiKey} has every scope and {@code agentKey} only {@code call}. */
public record TestTenant(RunningNode node, UUID id, String instance, String apiKey, String agentKey) {

    public static TestTenant create(RunningNode node) {
        TestResponse created = node.operator().post("/v1/tenants", Map.of("name", "Test")).expect(201);
        var tenant = new TestTenant(node, UUID.fromString(created.text("/id")), "assistant", created.text("/apiKey"),
                created.text("/agentKey"));
        tenant.api().put(tenant.instancePath(), Map.of()).expect(201);
        return tenant;
    }

    /** The same tenant, through another node. */
    public TestTenant on(RunningNode other) {
        return new TestTenant(other, id, instance, apiKey, agentKey);
    }

    public String instancePath() {
        return "/v1/instances/" + instance;
    }

    /** At the service's root, with every scope. */
    public TestClient api() {
        return node.client().bearer(apiKey);
    }

    /** Under the instance's {@code /mcp}, with every scope. */
    public TestClient mcp() {
        return mcp(apiKey);
    }

    public TestClient mcp(String key) {
        return node.client().under(instancePath() + "/mcp").bearer(key);
    }

    /** Under the instance's {@code /mcp}, with the agent's key. */
    public TestClient agent() {
        return mcp(agentKey);
    }

    public String newKey(String... scopes) {
        return newKeyFor(null, scopes);
    }

    public String newKeyFor(String subject, String... scopes) {
        var body = new HashMap<String, Object>(Map.of("name", "Test", "scopes", List.of(scopes)));
        body.put("subject", subject);
        return api().post("/v1/keys", body).expect(201).text("/apiKey");
    }

    public String browserToken(String subject) {
        return mcp().post("/browser-tokens", Map.of("subject", subject)).expect(201).text("/token");
    }
}
