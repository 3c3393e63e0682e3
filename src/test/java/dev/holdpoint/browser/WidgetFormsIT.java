package dev.holdpoint.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ToolCall;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class WidgetFormsIT extends BrowserCase {

    private static final String EVERY_FIELD = """
            {"type":"object","required":["name","cabin","insured"],"properties":{
              "name":{"type":"string","title":"Full name","description":"As in your passport"},
              "email":{"type":"string","format":"email","title":"Email"},
              "day":{"type":"string","format":"date","title":"Day"},
              "pickup":{"type":"string","format":"date-time","title":"Pick-up"},
              "seats":{"type":"integer","minimum":1,"maximum":9,"default":2,"title":"Seats"},
              "member":{"type":"integer","title":"Member number"},
              "tip":{"type":"number","title":"Tip"},
              "password":{"type":"string","title":"Password"},
              "cabin":{"type":"string","title":"Cabin",
                       "oneOf":[{"const":"y","title":"Economy"},{"const":"j","title":"Business"}]},
              "bags":{"type":"integer","enum":[0,1,2],"title":"Bags"},
              "meals":{"type":"array","items":{"enum":["Lunch","Dinner"]},"default":["Lunch"],"title":"Meals"},
              "friends":{"type":"array","items":{"type":"string"},"title":"Companions"},
              "note":{"type":"string","default":"None","title":"Note"},
              "insured":{"type":"boolean","title":"Add insurance"},
              "news":{"type":"boolean","title":"Send me offers"}}}""";

    private TestResponse ask(String message, String schema) {
        server.tool("book", call -> ToolCall.text("booked").set("structuredContent",
                call.ask(ToolCall.form(message, schema))));
        return pause("book");
    }

    @Test
    void everyKindOfFieldReachesTheServerAsEntered() {
        openWidget();
        TestResponse call = ask("Who is flying?", EVERY_FIELD);

        assertThat(page.getByLabel("Seats")).hasValue("2");
        assertThat(page.getByLabel("Password")).hasAttribute("type", "password");
        assertThat(cards()).containsText(Pattern.compile("book\\s+billing · 127\\.0\\.0\\.1"));
        page.getByLabel("Full name").fill("Zoë 李");
        page.getByLabel("Email").fill(" zoe@example.com ");
        page.getByLabel("Day").fill("2027-02-28");
        page.getByLabel("Pick-up").fill("2027-02-28T09:30");
        page.getByLabel("Member number").fill("9007199254740993");
        page.getByLabel("Tip").fill(".1000000000000000001");
        page.getByLabel("Business").check();
        page.getByLabel("Bags").selectOption("0");
        page.getByLabel("Lunch").uncheck();
        page.getByLabel("Companions").fill("Bo\n\n Cy \n");
        page.getByLabel("Note").clear();
        Screens.check(page, "widget-form");
        button("Submit").click();

        assertThat(cards()).containsText("The tool has finished.");
        assertThat(ending(call).at("/result/structuredContent/content")).isEqualTo(TestClient.JSON.readTree("""
                {"name":"Zoë 李","email":"zoe@example.com","day":"2027-02-28","pickup":"2027-02-28T08:30:00.000Z",
                 "seats":2,"member":9007199254740993,"tip":0.1000000000000000001,"cabin":"j","bags":0,"meals":[],
                 "friends":["Bo","Cy"],"note":"","insured":false}"""));
    }

    @Test
    void aKeyboardIsEnoughAndErrorsStandBesideTheirFields() {
        TestResponse call = ask("How many?", """
                {"type":"object","required":["seats"],
                 "properties":{"seats":{"type":"integer","maximum":9,"title":"Seats"}}}""");
        openWidget();
        assertThat(button("Submit")).isVisible();

        page.keyboard().press("Tab");
        page.keyboard().press("Enter");
        assertThat(page.getByLabel("Seats")).hasAccessibleDescription("This field is required.");
        page.keyboard().type("12");
        page.keyboard().press("Enter");
        assertThat(page.getByLabel("Seats")).hasAccessibleDescription(Pattern.compile("9"));
        assertThat(page.getByLabel("Seats")).isFocused();
        Screens.check(page, "widget-error");
        page.keyboard().press("Backspace");
        assertThat(page.locator(".error")).hasCount(0);
        page.keyboard().press("Enter");

        assertThat(page.locator(".receipt")).isFocused();
        assertThat(ending(call).text("/result/structuredContent/content/seats")).isEqualTo("1");
    }

    @Test
    void severalQuestionsAreAnsweredTogether() {
        TestResponse call = pause("several");
        openWidget();

        page.getByLabel("Decline this question").last().check();
        button("Submit").click();
        assertThat(page.getByText("This field is required.")).hasCount(1);
        page.getByLabel("Reason").first().fill("Damaged");
        Screens.check(page, "widget-several");
        button("Submit").click();

        assertThat(ending(call).at("/result/structuredContent")).isEqualTo(TestClient.JSON.readTree("""
                {"first":{"action":"accept","content":{"reason":"Damaged"}},"second":{"action":"decline"}}"""));
    }

    @Test
    void declineGoesToTheServerAndCancelEndsTheCall() {
        TestResponse declined = pause("confirm");
        openWidget();
        button("Decline").click();
        assertThat(cards()).containsText("The server was told.");
        TestResponse cancelled = pause("confirm");
        button("Cancel call").click();

        assertThat(cards().last()).containsText("The call was stopped.");
        assertThat(ending(declined).text("/result/structuredContent/action")).isEqualTo("decline");
        assertThat(ending(cancelled).text("/status")).isEqualTo("cancelled");
        Screens.check(page, "widget-receipts");
        button("Dismiss").first().click();
        assertThat(cards()).hasCount(1);
    }

    @Test
    void markupFromAServerStaysText() {
        String markup = "<img src=x onerror=alert(1)><b id=injected>";
        server.tool(markup, "{\"description\":\"%s\"}".formatted(markup), call -> ToolCall.text(call.ask(
                ToolCall.form(markup, """
                        {"type":"object","required":["pick"],"properties":{
                          "$":{"type":"string","title":"$","description":"$","default":"$"},
                          "pick":{"type":"string","oneOf":[{"const":"$","title":"$"}],"default":"$"},
                          "menu":{"type":"string","enum":["$"]}}}""".replace("$", markup))).toString()));
        tenant.mcp().delete("/endpoints/billing/consent/*").expect(204);
        TestResponse call = pause(markup, "{\"$\":[\"$\"]}".replace("$", markup));
        openWidget();

        assertThat(page.getByText(markup)).hasCount(5);
        assertThat(page.locator("img, #injected")).hasCount(0);
        button("Approve").click();
        assertThat(button("Submit")).isVisible();
        assertThat(cards().last().getByText(markup)).hasCount(6);
        assertThat(page.locator("img, #injected")).hasCount(0);
        button("Submit").click();

        assertThat(ending(call).text("/result/content/0/text")).contains(markup);
        openConsole("/instances/assistant/calls/" + call.text("/id"));
        assertThat(page.locator("p.value")).containsText(markup);
        assertThat(page.locator("main img, #injected")).hasCount(0);
    }
}
