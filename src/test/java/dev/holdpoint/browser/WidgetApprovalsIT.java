package dev.holdpoint.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.SelectOption;
import dev.holdpoint.testing.TestResponse;
import org.junit.jupiter.api.Test;

class WidgetApprovalsIT extends BrowserCase {

    @Test
    void anApprovalShowsItsArgumentsExactly() {
        TestResponse call = pause("wipe", """
                {"account":9007199254740993,"rate":0.1000000000000000001,"price":19.90,"code":"40","note":"",
                 "lines":[{"sku":"A-17","gift":true},{"sku":"B-2","gift":null}],"__proto__":"kept"}""");
        openWidget();

        assertThat(page.locator(".scalar, .text")).hasText(new String[]{"9007199254740993", "0.1000000000000000001",
                "19.90", "\"40\"", "\"\"", "A-17", "true", "B-2", "null", "kept"});
        assertThat(cards()).containsText("marks this tool as destructive");
        assertThat(cards()).not().containsText("invisible");
        Screens.check(page, "widget-approval");
        assertThat(server.effects()).isEmpty();
        button("Approve").click();

        assertThat(ending(call).text("/status")).isEqualTo("completed");
        assertThat(server.effects()).hasSize(1);
    }

    @Test
    void nothingInAnApprovalIsInvisible() {
        pause("wipe", """
                {"file":"report\\u202Efdp.exe","to\\u200B":"ada\\uDB40\\uDC41@example.com\\u3164",
                 "script":"ls\\n\\n\\n\\n\\n\\nrm -r data","mail":"Dear Bo,\\r\\nThanks","family":"👨‍👩‍👧"}""");
        openWidget();

        assertThat(page.locator("mark")).hasText(new String[]{"U+202E", "U+200B", "U+E0041", "U+3164", "↵ × 6"});
        assertThat(cards()).containsText("reportU+202Efdp.exe");
        assertThat(cards()).containsText("invisible characters");
        Screens.check(page, "widget-invisible");
    }

    @Test
    void aReasonGoesToTheAgentAndEnterInItApprovesNothing() {
        TestResponse call = pause("wipe");
        openWidget();

        page.getByText("Give a reason for declining").click();
        page.getByLabel("Give a reason for declining").fill("Wrong customer");
        page.keyboard().press("Enter");
        button("Decline").click();

        assertThat(ending(call).text("/error/message")).contains("Wrong customer");
        assertThat(server.effects()).isEmpty();
    }

    @Test
    void theSecondClickOfADoubleClickApprovesNothing() {
        TestResponse call = pause("wipe");
        openWidget();

        button("Approve").evaluate("button => button.dispatchEvent(new MouseEvent('click', "
                + "{detail: 2, bubbles: true, cancelable: true}))");
        button("Decline").click();

        assertThat(ending(call).text("/status")).isEqualTo("denied");
    }

    @Test
    void anApprovalIsRememberedUntilItIsRevokedInTheConsole() {
        TestResponse first = pause("wipe");
        openWidget();
        page.getByLabel("Approve for").selectOption(new SelectOption().setLabel("This whole conversation"));
        button("Approve").click();
        ending(first);
        start("billing", "wipe", "{}", "").expect(200);

        openConsole("/instances/assistant/approvals");
        assertThat(page.locator("tbody")).containsText("Conversation c-4");
        Screens.check(page, "console-approvals");
        button("Revoke").click();
        page.locator("dialog .primary").click();

        assertThat(page.getByText("Nothing is remembered")).isVisible();
        assertThat(pause("wipe").text("/inputRequest/questions/0/kind")).isEqualTo("approval");
    }
}
