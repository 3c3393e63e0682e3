package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.util.Map;
import java.util.TreeMap;

/** The least that an operator's test needs of a tenant: calls that pause, and answers that finish them. */
record Agent(TestTenant tenant) {

    static final String TOKEN = "marker-token";
    static final Map<String, Object> YES = Map.of("action", "accept", "values", Map.of("reason", "marker-answer"));

    static Agent of(TestTenant tenant, ScriptedServer server) {
        return of(tenant, server, server.url());
    }

    static Agent of(TestTenant tenant, ScriptedServer server, String url) {
        server.requireBearer(TOKEN);
        tenant.mcp().put("/endpoints/tools", Map.of("url", url)).expect(201);
        tenant.mcp().put("/endpoints/tools/credential", Map.of("type", "bearer", "token", TOKEN)).expect(200);
        tenant.mcp().put("/endpoints/tools/consent/*", Map.of("effect", "allow")).expect(200);
        return new Agent(tenant);
    }

    static Map<String, Object> call(String tool, String subject) {
        return new TreeMap<>(Map.of("endpoint", "tools", "tool", tool, "subject", subject, "arguments",
                Map.of("message", "marker-question")));
    }

    TestResponse pause(String subject) {
        TestResponse call = tenant.agent().post("/calls", call("confirm", subject)).expect(202);
        assertThat(call.text("/status")).isEqualTo("input_required");
        return call;
    }

    void finish(TestResponse paused) {
        TestResponse answered = tenant.mcp().post("/input-requests/" + paused.text("/inputRequest/id"), YES)
                .expect(200);
        assertThat(answered.text("/call/result/content/0/text")).isEqualTo("done");
    }

    TestResponse read(TestResponse call) {
        return tenant.agent().get("/calls/" + call.text("/id"));
    }
}
