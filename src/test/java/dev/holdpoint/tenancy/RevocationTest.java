package dev.holdpoint.tenancy;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A right that is taken away on one node is gone on another by the time of the response, however busy the key is. */
class RevocationTest {

    private static final String PAGE = "https://app.example";
    private static final int MOST_REQUESTS = 20_000;
    private static final TestNode NODE = TestNode.shared();
    private static TestNode other;

    private final TestTenant tenant = NODE.newTenant();

    @BeforeAll
    static void startPeer() {
        other = NODE.startPeer();
    }

    @AfterAll
    static void stopPeer() {
        other.close();
    }

    @Test
    void aDeletedKey() {
        TestResponse key = tenant.api().post("/v1/keys", Map.of("name", "k", "scopes", List.of("call"))).expect(201);

        assertRefusedAfter(holderOf(key.text("/apiKey")), 401,
                () -> tenant.api().delete("/v1/keys/" + key.text("/id")).expect(204));
    }

    @Test
    void theKeyOfAnErasedSubject() {
        assertRefusedAfter(holderOf(tenant.newKeyFor("ada", "call")), 401,
                () -> tenant.api().post("/v1/subjects/erase", Map.of("subject", "ada")).expect(204));
    }

    @Test
    void aSuspendedTenant() {
        assertRefusedAfter(holderOf(tenant.agentKey()), 403,
                () -> NODE.actuator().post("/tenants/" + tenant.id(), Map.of("suspended", true)).expect(200));
    }

    @Test
    void aDeletedTenant() {
        assertRefusedAfter(holderOf(tenant.agentKey()), 401,
                () -> NODE.operator().delete("/v1/tenants/" + tenant.id()).expect(204));
    }

    @Test
    void aDeletedInstance() {
        assertRefusedAfter(holderOf(tenant.agentKey()), 404,
                () -> tenant.api().delete(tenant.instancePath()).expect(204));
    }

    @Test
    void anOriginThatIsNoLongerAllowed() {
        tenant.api().put(tenant.instancePath(), Map.of("allowedOrigins", List.of(PAGE))).expect(200);

        assertRefusedAfter(holderOf(tenant.agentKey()).header("Origin", PAGE), 403,
                () -> tenant.api().put(tenant.instancePath(), Map.of("allowedOrigins", List.of())).expect(200));
    }

    @Test
    void aNewInstanceIsFoundAtOnce() {
        TestClient holder = other.client().bearer(tenant.agentKey()).under("/v1/instances/new/mcp");
        holder.get("/calls").expect(404);

        tenant.api().put("/v1/instances/new", Map.of()).expect(201);

        holder.get("/calls").expect(200);
    }

    private TestClient holderOf(String key) {
        return tenant.on(other).mcp(key);
    }

    private static void assertRefusedAfter(TestClient holder, int status, Runnable change) {
        holder.get("/calls").expect(200);
        var changing = CompletableFuture.runAsync(change, Thread::startVirtualThread);
        for (int sent = 0; sent < MOST_REQUESTS && !changing.isDone(); sent++) {
            holder.get("/calls");
        }
        changing.join();

        holder.get("/calls").expect(status);
    }
}
