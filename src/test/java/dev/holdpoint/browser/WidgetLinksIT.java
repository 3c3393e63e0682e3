package dev.holdpoint.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import org.junit.jupiter.api.Test;

class WidgetLinksIT extends BrowserCase {

    private static void offerLink(ScriptedServer remote, String url) {
        remote.tool("pay", call -> ToolCall.text(call.ask(ToolCall.link("Pay 40 EUR at your bank.", url))
                .path("action").asString()));
    }

    @Test
    void aLinkOpensOnlyOnAClickAndIsAcceptedWhenThePersonHasFinished() {
        String bank = host.with("Bank");
        offerLink(server, bank);
        TestResponse call = pause("pay");
        openWidget();

        assertThat(page.locator(".link")).hasText(bank);
        assertThat(page.context().pages()).hasSize(1);
        Page opened = page.context().waitForPage(() -> button("Open link").click());
        assertThat(opened).hasURL(bank);
        assertThat(opened.evaluate("[opener, document.referrer].join('')")).isEqualTo("");
        opened.close();
        assertThat(server.calls()).hasSize(1);
        button("I have finished").click();

        assertThat(ending(call).text("/result/content/0/text")).isEqualTo("accept");
    }

    @Test
    void aLegacyServerIsToldAsSoonAsTheLinkOpens() {
        try (ScriptedServer legacy = ScriptedServer.legacy()) {
            offerLink(legacy, host.with("Bank"));
            register(legacy, "legacy");
            TestResponse call = start("legacy", "pay", "{}", "").expect(202);
            openWidget();

            page.context().waitForPage(() -> button("Open link").click());

            assertThat(ending(call).text("/result/content/0/text")).isEqualTo("accept");
        }
    }

    @Test
    void aDeceptiveLinkShowsWhereItLeads() {
        offerLink(server, "http://bank.example.xn--bnk-qla.example/pay?order=4711");
        pause("pay");
        openWidget();

        assertThat(page.locator(".link b")).hasText("bank.example.xn--bnk-qla.example");
        assertThat(cards()).containsText("may imitate another site");
        assertThat(cards()).containsText("not encrypted");
        Screens.check(page, "widget-link");
    }
}
