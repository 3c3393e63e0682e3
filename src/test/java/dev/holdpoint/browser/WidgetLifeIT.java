package dev.holdpoint.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What happens to a card between the question and the result. */
class WidgetLifeIT extends BrowserCase {

    @Test
    void twoTabsStayInStepAndAReloadLosesNoRequest() {
        openWidget();
        Page other = page.context().newPage();
        other.navigate(page.url());
        pause("wipe");
        assertThat(other.getByText("Approval needed")).isVisible();
        page.reload();

        button("Approve").click();

        assertThat(other.getByText("The tool has finished.")).isVisible();
        assertThat(other.getByText("Approval needed")).isHidden();
    }

    @Test
    void aCardFollowsAToolThatRunsOnAfterAnAnswerGivenElsewhere() {
        tenant.mcp().put("/endpoints/billing/consent/slow", Map.of("effect", "ask")).expect(200);
        String request = pause("slow").text("/inputRequest/id");
        openWidget();
        assertThat(button("Approve")).isVisible();

        tenant.mcp().post("/input-requests/" + request + "?wait=0", Map.of("action", "accept")).expect(200);
        assertThat(cards()).containsText("The tool is running");
        server.finishSlowCalls();

        assertThat(cards()).containsText("The tool has finished.");
    }

    @Test
    void aRequestCountsDownAndExpires() {
        start("billing", "confirm", "{}", ",\"inputTimeoutSeconds\":600").expect(202);
        openWidget();
        assertThat(page.getByRole(AriaRole.TIMER)).hasText(Pattern.compile("\\d.* left"));

        node.clock().advance(Duration.ofMinutes(11));

        assertThat(cards()).containsText("Expired without an answer");
        assertThat(button("Submit")).isHidden();
    }

    @Test
    void requestsThatExpireTogetherEachGetTheirReceipt() {
        for (int i = 0; i < 9; i++) {
            start("billing", "confirm", "{}", ",\"inputTimeoutSeconds\":600").expect(202);
        }
        openWidget();
        assertThat(button("Submit")).hasCount(9);

        node.clock().advance(Duration.ofMinutes(11));

        assertThat(page.getByText("Expired without an answer")).hasCount(9);
    }

    @Test
    void whatWasTypedSurvivesANetworkDrop() {
        TestResponse call = pause("confirm");
        openWidget();
        page.getByLabel("Reason").fill("Damaged");

        page.context().setOffline(true);
        button("Submit").click();
        assertThat(cards()).containsText("your answer may not have arrived");
        assertThat(page.getByText("Not connected.")).isVisible();
        Screens.check(page, "widget-offline");
        page.context().setOffline(false);
        assertThat(page.getByText("Not connected.")).isHidden();
        button("Submit").click();

        assertThat(ending(call).text("/result/structuredContent/content/reason")).isEqualTo("Damaged");
    }

    @Test
    void whatWasTypedSurvivesAReopeningButIsNeverStored() {
        TestResponse call = pause("confirm");
        openWidget();
        page.getByLabel("Reason").fill("Damaged");

        server.stop();
        button("Submit").click();
        assertThat(cards()).containsText("did not reach the server");
        assertThat(button("Submit")).isVisible();
        assertThat(page.getByLabel("Reason")).hasValue("Damaged");
        assertThat(page.evaluate("localStorage.length + sessionStorage.length + document.cookie.length")).isEqualTo(0);
        Screens.check(page, "widget-reopened");
        server.start();
        button("Submit").click();

        assertThat(ending(call).text("/result/structuredContent/content/reason")).isEqualTo("Damaged");
    }

    @Test
    void aLateAnswerRunsTheToolAgainOnlyOnceThePersonIsTold() {
        TestResponse call = pause("confirm");
        openWidget();
        page.getByLabel("Reason").fill("Damaged");

        server.timeOutAsks();
        button("Submit").click();
        assertThat(button("Run again")).isVisible();
        assertThat(cards()).containsText(Pattern.compile("again from the (start|beginning)"));
        Screens.check(page, "widget-rerun");
        assertThat(server.effects()).isEmpty();
        button("Run again").click();

        assertThat(ending(call).text("/result/structuredContent/content/reason")).isEqualTo("Damaged");
        assertThat(server.effects()).hasSize(1);
    }

    @Test
    void anOpenCardLearnsThatALegacyServerStoppedWaiting() {
        try (ScriptedServer legacy = ScriptedServer.legacy()) {
            register(legacy, "legacy");
            start("legacy", "confirm", "{}", "").expect(202);
            openWidget();
            page.getByLabel("Reason").fill("Damaged");

            legacy.timeOutAsks();

            assertThat(button("Run again")).isVisible();
            assertThat(page.getByLabel("Reason")).hasValue("Damaged");
        }
    }
}
