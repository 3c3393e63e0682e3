package dev.holdpoint.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import dev.holdpoint.demo.Chat;
import dev.holdpoint.demo.Shop;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The demo as a newcomer meets it, with a server on the official Java SDK behind it. */
class DemoChatIT extends BrowserCase {

    @Test
    void questionsAreAnsweredInTheChatAndInTheConsole() throws IOException {
        try (var shop = new Shop(node.url(), node.operatorKey()); var chat = new Chat(shop)) {
            page.navigate(chat.url());
            button("Refund my last order").click();
            page.getByLabel("Reason").fill("Arrived damaged");
            button("Submit").click();
            assertThat(page.getByText("Refunded order A-1001: Arrived damaged")).isVisible();
            button("Cancel my subscription").click();
            assertThat(button("Approve")).isVisible();
            Screens.check(page, "demo-chat");
            button("Move my delivery").click();
            assertThat(page.getByLabel("Day")).isVisible();

            page.navigate(shop.consoleLink());
            page.locator("nav a:has-text('Inbox')").click();
            page.locator(".queue a").first().click();
            assertThat(button("Approve")).isVisible();
            Screens.check(page, "demo-console");
            button("Approve").click();
            assertThat(cards()).containsText("The tool has finished.");

            page.navigate(chat.url());
            assertThat(page.getByText("The subscription is cancelled.")).isVisible();
            page.getByLabel("Day").fill("2027-03-01");
            page.getByLabel("Evening").check();
            button("Submit").click();
            assertThat(page.getByText("Order A-1002 now arrives on 2027-03-01 (Evening).")).isVisible();
        }
    }
}
