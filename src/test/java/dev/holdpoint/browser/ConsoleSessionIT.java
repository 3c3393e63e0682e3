package dev.holdpoint.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.holdpoint.sso.TestProvider;
import dev.holdpoint.testing.TestResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConsoleSessionIT extends BrowserCase {

    private void signIn(String key) {
        page.getByLabel("API key").fill(key);
        button("Sign in").click();
    }

    @Test
    void aDeepLinkLeadsThroughSignInToItsRequest() {
        TestResponse call = pause("wipe");
        page.navigate(node.url() + "/console/instances/assistant/requests/" + call.text("/inputRequest/id"));

        signIn("not-a-key");
        assertThat(page.getByRole(AriaRole.ALERT)).isVisible();
        Screens.check(page, "console-sign-in");
        signIn(" " + tenant.newKeyFor("ada", "answer") + " ");
        button("Approve").click();

        assertThat(cards()).containsText("The tool has finished.");
        assertThat(page.locator("nav a")).hasText(new String[]{"Inbox", "Approvals"});
        assertThat(page.evaluate("JSON.stringify([localStorage, sessionStorage, document.cookie])"))
                .isEqualTo("[{\"holdpoint.instance\":\"assistant\"},{},\"\"]");
    }

    @Test
    void aDeepLinkLeadsThroughSingleSignOnToo() throws IOException {
        TestResponse call = pause("wipe");
        try (var provider = new TestProvider(node.clock())) {
            tenant.api().put("/v1/sso", Map.of("issuer", provider.issuer(), "clientId", TestProvider.CLIENT_ID,
                    "clientSecret", TestProvider.CLIENT_SECRET, "rolesClaim", "roles",
                    "grants", List.of(Map.of("role", "staff", "scopes", List.of("answer"))))).expect(200);
            page.navigate(node.url() + "/console/instances/assistant/requests/" + call.text("/inputRequest/id"));

            page.getByText("Use single sign-on").click();
            page.getByLabel("Tenant id").fill(tenant.id().toString());
            String asked = page.waitForRequest(provider.issuer() + "/**",
                    () -> button("Continue with single sign-on").click()).url();
            page.waitForURL(asked);
            page.navigate(provider.signIn(asked, Map.of("sub", "ada", "roles", "staff")));
            button("Approve").click();
        }

        assertThat(ending(call).text("/status")).isEqualTo("completed");
        assertThat(page.locator(".account")).containsText("ada");
    }

    @Test
    void aOneTimeLinkWorksOnceAndLeavesTheAddress() {
        String link = tenant.api().post("/v1/console-links").expect(201).text("/url");
        page.navigate(link);
        assertThat(page).hasURL(node.url() + "/console/instances/assistant");
        page.reload();
        assertThat(named(AriaRole.HEADING, "Overview")).isVisible();

        Page stranger = chromium.newPage();
        stranger.navigate(link);
        assertThat(stranger.getByRole(AriaRole.ALERT)).isVisible();

        button("Sign out").click();
        assertThat(button("Sign in")).isVisible();
        page.reload();
        assertThat(button("Sign in")).isVisible();
    }

    @Test
    void revokingAKeyEndsItsSession() {
        TestResponse key = tenant.api().post("/v1/keys", Map.of("name", "Desk", "scopes", List.of("manage")));
        page.navigate(node.url() + "/console/instances/assistant/calls");
        signIn(key.text("/apiKey"));
        assertThat(page.getByText("No calls yet")).isVisible();

        tenant.api().delete("/v1/keys/" + key.text("/id")).expect(204);

        assertThat(page.getByText("Your session has ended.")).isVisible();
    }
}
