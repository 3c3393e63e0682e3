package dev.holdpoint.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.holdpoint.testing.TestResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConsoleSessionIT extends Stage {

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
