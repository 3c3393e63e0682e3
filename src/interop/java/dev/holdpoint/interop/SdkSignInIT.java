package dev.holdpoint.interop;

import static dev.holdpoint.interop.Application.question;
import static dev.holdpoint.interop.Application.said;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.endpoint.Visit;
import dev.holdpoint.testing.TestTenant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Sign-in at an authorization server that an official SDK provides. */
class SdkSignInIT {

    @Test
    void pythonsAuthorizationServerSignsInAlsoAfterItForgotOurClient() {
        try (Peer peer = Peer.python("mcp1", "oauth_server.py").serve()) {
            Application application = Application.using(PatientNode.shared(), peer.url(), Map.of());
            assertThat(said(callAndSignIn(application))).isEqualTo("0");

            peer.close();
            peer.serve();

            assertThat(said(callAndSignIn(application))).isEqualTo("0");
        }
    }

    private static JsonNode callAndSignIn(Application application) {
        TestTenant tenant = application.tenant();
        JsonNode call = application.call("count");
        Visit.begin(question(call).path("url").asString(), tenant.apiKey()).authorize().arrive().expect(200);
        return tenant.agent().get("/calls/" + call.path("id").asString() + "?wait=30").json();
    }
}
