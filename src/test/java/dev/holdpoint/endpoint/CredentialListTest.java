package dev.holdpoint.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CredentialListTest {

    @AutoClose
    private final ScriptedServer server = ScriptedServer.modern();

    @Test
    void pagesThroughOneEndpointOnly() {
        TestClient endpoints = TestNode.shared().newTenant().mcp().under("/endpoints/");
        for (String name : List.of("earlier", "billing", "later")) {
            endpoints.put(name, Map.of("url", server.url())).expect(201);
            for (String subject : List.of("cy", "ada", "bob")) {
                endpoints.put(name + "/credential?subject=" + subject, Map.of("type", "bearer", "token", "t"))
                        .expect(200);
            }
        }

        TestResponse page = endpoints.get("billing/credentials?limit=2");

        assertThat(subjects(page)).containsExactly("cy", "ada");
        assertThat(subjects(endpoints.get("billing/credentials?cursor=" + page.text("/next")))).containsExactly("bob");
        assertThat(subjects(endpoints.get("billing/credentials?subject=ada"))).containsExactly("ada");
    }

    private static List<String> subjects(TestResponse page) {
        return page.expect(200).json().findValuesAsString("subject");
    }
}
