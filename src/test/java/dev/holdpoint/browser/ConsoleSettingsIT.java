package dev.holdpoint.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import dev.holdpoint.testing.WebhookReceiver;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConsoleSettingsIT extends BrowserCase {

    private Locator consent(String tool, String effect) {
        return named(AriaRole.RADIOGROUP, "Consent for " + tool).getByLabel(effect);
    }

    private void confirm() {
        page.locator("dialog .primary").click();
        assertThat(page.locator("dialog")).hasCount(0);
    }

    @Test
    void aCredentialMakesTheCheckPassAndConsentIsSetToolByTool() {
        server.requireBearer("s3cret");
        openConsole("/instances/assistant/endpoints");
        assertThat(link("billing")).isVisible();
        Screens.check(page, "console-endpoints");
        link("billing").click();
        assertThat(page.getByText("Needs attention")).isVisible();
        Screens.check(page, "console-endpoint-refused");

        button("Bearer token").click();
        page.getByLabel("Token").last().fill("s3cret ");
        confirm();
        assertThat(consent("act", "Allow")).isChecked();
        assertThat(consent("wipe", "Ask")).isChecked();
        consent("act", "Deny").click();
        assertThat(button("Use default")).isVisible();
        Screens.check(page, "console-endpoint");
        assertThat(start("billing", "act", "{}", "").text("/status")).isEqualTo("denied");
        button("Use default").click();

        assertThat(consent("act", "Allow")).isChecked();
        assertThat(start("billing", "act", "{}", "").text("/status")).isEqualTo("completed");
    }

    @Test
    void headersAndAnOAuthClientAreSavedAndRemoved() {
        openConsole("/instances/assistant/endpoints/billing");
        button("Headers").click();
        page.locator("dialog textarea").fill("X-Api-Key: a:b\n");
        page.getByLabel("Subject").fill("ada");
        confirm();
        button("OAuth client").click();
        page.getByLabel("Client id").fill("holdpoint");
        page.getByLabel("Scopes").fill("read\nwrite");
        confirm();

        assertThat(page.locator("tbody tr")).hasCount(2);
        assertThat(tenant.mcp().get("/endpoints/billing/credential").text("/oauth/clientId")).isEqualTo("holdpoint");
        start("billing", "act", "{}", "").expect(200);
        assertThat(server.calls().getLast().header("X-Api-Key")).isEqualTo("a:b");
        page.locator("tbody tr:has-text('ada') button").click();
        confirm();
        tenant.mcp().get("/endpoints/billing/credential?subject=ada").expect(404);
    }

    @Test
    void addingAnEndpointNeverReplacesOneAndItsSettingsAreEdited() {
        openConsole("/instances/assistant/endpoints");
        assertThat(link("billing")).isVisible();
        button("Add an endpoint").click();
        page.getByLabel("Name").fill("billing");
        page.getByLabel("URL").fill(host.origin());
        button("Add").click();
        assertThat(page.getByRole(AriaRole.ALERT)).containsText("That name is taken.");
        button("Cancel").click();

        link("billing").click();
        button("Settings").click();
        page.getByLabel("When an answer comes").selectOption("End the call");
        confirm();

        assertThat(tenant.mcp().get("/endpoints/billing").text("/rerun")).isEqualTo("never");
        assertThat(tenant.mcp().get("/endpoints/billing/consent/*").text("/effect")).isEqualTo("allow");
        button("Delete").click();
        confirm();
        assertThat(page.getByText("No endpoints yet")).isVisible();
    }

    @Test
    void anInstancesOriginsAreEdited() {
        openConsole("/instances");
        assertThat(link("assistant")).isVisible();
        Screens.check(page, "console-instances");

        button("Settings").click();
        page.getByLabel("Origins").fill("https://chat.example.com\n");
        confirm();

        assertThat(page.locator("tbody")).containsText("https://chat.example.com");
    }

    @Test
    void aKeyIsShownOnceAndRevoked() {
        openConsole("/keys");
        button("Create a key").click();
        page.getByLabel("Name").fill("Night shift");
        button("Create").click();
        String key = page.locator("dialog pre").innerText();
        Screens.check(page, "console-secret");
        button("Done").click();

        assertThat(page.locator("tbody tr")).hasCount(3);
        assertThat(page.locator("body")).not().containsText(key);
        Screens.check(page, "console-keys");
        tenant.mcp(key).get("/calls").expect(200);
        page.locator("tbody tr:has-text('Night shift') button").click();
        confirm();
        tenant.mcp(key).get("/calls").expect(401);
    }

    @Test
    void aFailedDeliveryIsShownAndSentAgain() {
        try (var receiver = new WebhookReceiver()) {
            receiver.respond(_ -> 410);
            openConsole("/webhooks");
            button("Add a webhook").click();
            page.getByLabel("URL").fill(receiver.url());
            page.getByLabel("Event types").fill("input_request.created");
            button("Add").click();
            assertThat(page.locator("dialog pre")).containsText("whsec_");
            button("Done").click();
            tenant.agent().post("/calls", Map.of("endpoint", "billing", "tool", "wipe")).expect(202);

            assertThat(page.getByText("Disabled")).isVisible();
            Screens.check(page, "console-webhooks");
            link(receiver.url()).click();
            assertThat(page.locator("tbody")).containsText("input_request.created");
            Screens.check(page, "console-webhook");
            receiver.respond(_ -> 204);
            button("Send again").click();

            assertThat(page.getByText("None.")).isVisible();
            assertThat(receiver.received()).hasSize(2);
        }
    }
}
