package dev.holdpoint.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a host page can do with the widget, and what it cannot. */
class WidgetEmbeddingIT extends BrowserCase {

    private static final String WIDGET = "document.querySelector('holdpoint-inbox')";

    @Test
    void anotherSubjectsTokenNeitherShowsNorAnswersARequest() {
        TestResponse adas = pause("wipe");
        tenant.agent().post("/calls", Map.of("endpoint", "billing", "tool", "confirm", "subject", "bo")).expect(202);
        String token = tenant.browserToken("bo");
        page.navigate(host.withWidget(tenant.instance(), token));

        assertThat(button("Submit")).isVisible();
        assertThat(cards()).hasCount(1);
        assertThat(page.evaluate("""
                async ([script, token, id]) => new (await import(script)).Inbox({instance: "assistant", token})
                    .answer(id, {action: "accept"}).catch((problem) => problem.status)""",
                List.of(node.url() + "/widget.js", token, adas.text("/inputRequest/id")))).isEqualTo(404);
        assertThat(server.effects()).isEmpty();
    }

    @Test
    void anOriginThatIsNotAllowedSeesNothing() {
        pause("wipe");
        try (HostPage stranger = new HostPage(node.url())) {
            page.addInitScript("addEventListener('holdpoint-connection', (e) => window.code = e.detail.problem?.code)");
            page.navigate(stranger.withWidget(tenant.instance(), tenant.browserToken("ada")));

            assertThat(page.getByText("Questions cannot be loaded.")).isVisible();
            assertThat(cards()).hasCount(0);
            assertThat(page.evaluate("window.code")).isEqualTo("origin_not_allowed");
        }
    }

    @Test
    void aProviderReplacesAnExpiredTokenWhichNeverTravelsInAUrl() {
        TestResponse call = start("billing", "wipe", "{}", ",\"inputTimeoutSeconds\":3600").expect(202);
        var tokens = new ArrayList<String>();
        var urls = new ArrayList<String>();
        page.onRequest(request -> urls.add(request.url()));
        page.exposeFunction("newToken", _ -> {
            tokens.add(
                    tenant.mcp().post("/browser-tokens", Map.of("subject", "ada", "ttlSeconds", 300)).text("/token"));
            return tokens.getLast();
        });
        page.navigate(host.with("<holdpoint-inbox instance='assistant'></holdpoint-inbox>"));
        page.evaluate("() => { " + WIDGET + ".tokenProvider = window.newToken }");
        assertThat(button("Approve")).isVisible();

        node.clock().advance(Duration.ofMinutes(6));
        button("Approve").click();

        assertThat(cards()).containsText("The tool has finished.");
        assertThat(ending(call).text("/status")).isEqualTo("completed");
        assertThat(tokens).hasSize(2).allSatisfy(token -> assertThat(urls).noneMatch(url -> url.contains(token)));
    }

    @Test
    void aNewTokenOrALateProviderKeepsWhatWasTyped() {
        TestResponse call = start("billing", "confirm", "{}", ",\"inputTimeoutSeconds\":3600").expect(202);
        page.exposeFunction("newToken", _ -> tenant.browserToken("ada"));
        openWidget();
        page.getByLabel("Reason").fill("Damaged");

        String brief = tenant.mcp().post("/browser-tokens", Map.of("subject", "ada", "ttlSeconds", 300)).text("/token");
        page.waitForResponse(response -> ("Bearer " + brief).equals(response.request().headers().get("authorization")),
                () -> page.evaluate("token => " + WIDGET + ".setAttribute('token', token)", brief));
        page.evaluate("() => { " + WIDGET + ".tokenProvider = window.newToken }");
        node.clock().advance(Duration.ofMinutes(6));
        button("Submit").click();

        assertThat(cards()).containsText("The tool has finished.");
        assertThat(ending(call).text("/result/structuredContent/content/reason")).isEqualTo("Damaged");
    }

    @Test
    void manyElementsEachShowTheirOwnCallAndLeaveTheBrowserItsConnections() {
        String token = tenant.browserToken("ada");
        page.navigate(host.with(IntStream.range(0, 12).mapToObj(i -> """
                <holdpoint-inbox id='r%d' reference='r%d' instance='assistant' token='%s'></holdpoint-inbox>"""
                .formatted(i, i, token)).collect(Collectors.joining())));
        start("billing", "confirm", "{}", ",\"reference\":\"r3\"").expect(202);
        start("billing", "wipe", "{}", ",\"reference\":\"r11\"").expect(202);

        page.locator("#r11 .primary").click();
        assertThat(page.locator("#r11 article")).containsText("The tool has finished.");
        page.reload();

        assertThat(page.locator("#r11 article")).containsText("The tool has finished.");
        assertThat(page.locator("#r3 article")).containsText("Go ahead?");
        assertThat(cards()).hasCount(2);
    }

    @Test
    void thePageHearsWhatHappensAndChoosesWordsAndColours() {
        page.addInitScript("""
                window.heard = [];
                for (const name of ["request", "resolved", "answered"]) {
                  addEventListener(`holdpoint-${name}`, ({detail}) => heard.push(`${name} ${detail.request.status}`));
                }""");
        openWidget();
        page.evaluate(WIDGET + ".strings = {approve: 'Erlauben'}");
        page.evaluate(WIDGET + ".style.setProperty('--holdpoint-accent', 'rgb(10, 107, 92)')");
        pause("wipe");

        assertThat(button("Erlauben")).hasCSS("background-color", "rgb(10, 107, 92)");
        button("Erlauben").click();

        assertThat(page.locator(".receipt")).isFocused();
        assertThat(page.evaluate("heard.toSorted()"))
                .isEqualTo(List.of("answered accepted", "request pending", "resolved accepted"));
    }

    @Test
    void theHeadlessClientFollowsAndAnswers() {
        pause("confirm");
        page.navigate(host.with(""));

        Object status = page.evaluate("""
                async ([script, token]) => {
                  const {Inbox} = await import(script);
                  const inbox = new Inbox({instance: "assistant", token, conversation: "c-4"}).start();
                  await new Promise((resolve) => inbox.addEventListener("change", resolve));
                  const {call} = await inbox.answer(inbox.requests[0].id, {action: "accept", values: {reason: "Late"}});
                  inbox.stop();
                  return call.status;
                }""", List.of(node.url() + "/widget.js", tenant.browserToken("ada")));

        assertThat(status).isEqualTo("completed");
    }
}
