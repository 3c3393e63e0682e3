package dev.holdpoint.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ToolCall;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ConsoleCallsIT extends BrowserCase {

    @Test
    void aNewcomerIsLedFromNothingToAFirstPausedCall() {
        server.tool("refund", """
                {"description":"Refunds an order.","inputSchema":{"type":"object","required":["order"],"properties":{
                  "order":{"type":"integer"},"note":{"anyOf":[{"type":"string"},{"type":"null"}],"default":null},
                  "lines":{"type":"array","items":{"type":"object"}}}}}""",
                call -> ToolCall.text("Refunded").set("structuredContent", call.arguments()));
        tenant.api().delete(tenant.instancePath()).expect(204);
        openConsole("");

        assertThat(button("Create an instance")).isVisible();
        Screens.check(page, "console-first-steps");
        button("Create an instance").click();
        page.getByLabel("Name").fill("support");
        button("Create").click();
        assertThat(link("Add an endpoint")).isVisible();
        Screens.check(page, "console-overview-empty");
        link("Add an endpoint").click();
        page.getByLabel("Name").fill("billing");
        page.getByLabel("URL").fill(server.url());
        Screens.check(page, "console-dialog");
        button("Add").click();
        assertThat(page.getByText("Ready")).isVisible();
        link("Try a tool").click();
        page.getByLabel("Tool", new Page.GetByLabelOptions().setExact(true)).selectOption("refund");
        page.getByLabel("order").fill("9007199254740993");
        page.getByLabel("lines").fill("[{\"price\": 19.90}");
        page.getByLabel("Acting for").fill("ada");
        button("Call the tool").click();
        assertThat(page.getByLabel("lines")).hasAccessibleDescription(Pattern.compile("not valid JSON"));
        page.getByLabel("lines").fill("[{\"price\": 19.90}]");
        button("Call the tool").click();
        assertThat(button("Approve")).isVisible();
        Screens.check(page, "console-try");
        button("Approve").click();

        assertThat(page.locator("p.value")).hasText("Refunded");
        assertThat(page.locator(".scalar")).hasText(new String[]{"9007199254740993", "19.90"});
        link("See the timeline").click();
        assertThat(page.locator(".facts")).containsText("ada");
    }

    @Test
    void theInboxIsLiveAndTheTimelineSaysWhatBecameOfAnAnswer() {
        openConsole("/instances/assistant/requests");
        assertThat(page.getByText("Nothing is waiting")).isVisible();
        Screens.check(page, "console-inbox-empty");
        pause("wipe", "{\"customer\":\"c-1042\",\"keepInvoices\":true}");
        pause("confirm", "{\"message\":\"Refund 40 EUR for order 4711?\"}");

        assertThat(page.locator("nav .count")).hasText("2");
        page.locator(".queue a").first().click();
        assertThat(button("Approve")).isVisible();
        Screens.check(page, "console-inbox");
        button("Approve").click();
        link("Next request").click();
        page.getByLabel("Reason").fill("Damaged");
        button("Submit").click();
        assertThat(cards()).containsText("The tool has finished.");
        link("See the call").click();

        assertThat(page.locator(".timeline b")).hasText(new String[]{"The call started", "Paused for an answer",
                "Accepted", "The server returned its result"});
        assertThat(page.locator(".timeline small").nth(2)).containsText("by the key admin");
        assertThat(page.locator(".timeline")).not().containsText("Damaged");
        Screens.check(page, "console-call");
    }

    @Test
    void aLongInboxComesAPageAtATimeAndItsLastRequestHasALinkToo() {
        TestResponse last = null;
        for (int i = 0; i < 51; i++) {
            last = pause("wipe");
        }
        openConsole("/instances/assistant/requests/" + last.text("/inputRequest/id"));
        assertThat(button("Show more")).isVisible();

        button("Approve").click();

        assertThat(ending(last).text("/status")).isEqualTo("completed");
        assertThat(page.locator("nav .count")).hasText("50");
    }

    @Test
    void callsAreCountedFilteredAndStopped() {
        tenant.mcp().put("/endpoints/billing/consent/act", Map.of("effect", "deny")).expect(200);
        List.of("echo", "echo", "act").forEach(tool -> start("billing", tool, "{}", "").expect(200));
        tenant.mcp().post("/input-requests/" + pause("wipe").text("/inputRequest/id"), Map.of("action", "accept"));
        TestResponse waiting = pause("confirm");
        openConsole("/instances/assistant");

        assertThat(page.locator(".shares dd:last-child")).hasText(new String[]{"3", "1", "0", "0", "0", "0", "1"});
        Screens.check(page, "console-overview");
        link("Calls").click();
        assertThat(page.locator("tbody tr")).hasCount(5);
        Screens.check(page, "console-calls");
        page.getByLabel("Status").selectOption("input_required");
        button("Filter").click();
        assertThat(page.locator("tbody tr")).hasCount(1);
        link("confirm").click();
        button("Stop the call").click();
        button("Stop").click();

        assertThat(page.getByRole(AriaRole.HEADING).first()).containsText("Cancelled");
        assertThat(ending(waiting).text("/status")).isEqualTo("cancelled");
    }

    @Test
    void samplingAndRootsAreAnsweredByHand() {
        tenant.mcp().put("/endpoints/billing", Map.of("url", server.url(), "enable", List.of("sampling", "roots")));
        TestResponse sampling = pause("sample");
        TestResponse roots = pause("roots");
        openConsole("/instances/assistant/requests/" + sampling.text("/inputRequest/id"));

        page.getByLabel("Reply").fill("Paris");
        button("Submit").click();
        link("Next request").click();
        page.getByLabel("Folders").fill("file:///srv/a\nfile:///srv/b");
        button("Submit").click();

        assertThat(TestClient.JSON.readTree(ending(sampling).text("/result/content/0/text")).at("/content/text")
                .asString()).isEqualTo("Paris");
        assertThat(ending(roots).text("/result/content/0/text"))
                .isEqualTo("{\"roots\":[{\"uri\":\"file:///srv/a\"},{\"uri\":\"file:///srv/b\"}]}");
    }
}
