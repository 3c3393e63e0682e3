package dev.holdpoint.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** An endpoint behind OAuth, with every tool allowed. */
abstract class OAuthScene {

    final TestNode node = TestNode.shared();
    final TestTenant tenant = node.newTenant();
    final TestClient files = tenant.mcp().under("/endpoints/files");
    final FakeIssuer issuer = new FakeIssuer();
    final FakeServer server = new FakeServer();

    @BeforeEach
    void register() {
        server.issuer = issuer;
        files.put("", Map.of("url", server.url())).expect(201);
        files.put("/consent/*", Map.of("effect", "allow")).expect(200);
    }

    @AfterEach
    void stopServers() {
        server.close();
        issuer.close();
    }

    static void eventually(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(30)).pollInterval(Duration.ofMillis(20)).until(condition);
    }

    TestResponse call(String tool, String subject) {
        var call = new HashMap<>(Map.of("endpoint", "files", "tool", tool));
        call.put("subject", subject);
        return tenant.agent().post("/calls", call);
    }

    /** The start page that a paused call asks for. */
    static String startPage(TestResponse call) {
        assertThat(call.expect(202).text("/inputRequest/questions/0/kind")).isEqualTo("authorization");
        return call.text("/inputRequest/questions/0/url");
    }

    void signIn(String startPage, String subject) {
        Visit.begin(startPage, tenant.browserToken(subject)).authorizeAs(subject).arrive().expect(200);
    }

    void connect(String subject) {
        signIn(files.post("/sign-in?subject=" + subject).expect(200).text("/url"), subject);
    }

    TestResponse answer(TestResponse call, String action) {
        return tenant.mcp().post("/input-requests/" + call.text("/inputRequest/id"), Map.of("action", action));
    }

    TestResponse ended(TestResponse call) {
        return tenant.agent().get("/calls/" + call.text("/id") + "?wait=30");
    }

    /** The account that the tool ran with. */
    static String account(TestResponse call) {
        return call.text("/result/content/0/text");
    }
}
