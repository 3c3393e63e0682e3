package dev.holdpoint.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatList;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.holdpoint.interop.Peer;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.SdkServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Sign-in against oidc-provider, which guards a server of revision 2026-07-28 or one on the official Java SDK. */
class SignInIT extends BrowserCase {

    private Peer guard;

    @AfterEach
    void stopTheGuard() {
        guard.close();
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, true"})
    void connectApproveAndAnswer(boolean inBand, boolean tokenExpires) {
        try (SdkServer sdk = inBand ? SdkServer.start() : null) {
            TestResponse call = callGuarded(inBand ? sdk.url() : server.url());
            openWidget();

            signInAtTheProvider(page.waitForPopup(button("Connect account")::click));
            button("Approve").click();
            page.getByLabel("Reason").fill("Damaged");
            if (tokenExpires) {
                guard().post("/expire").expect(200);
                node.clock().advance(Duration.ofMinutes(10));
            }
            button("Submit").click();

            assertThat(cards().last()).containsText("The tool has finished.");
            assertThatList(List.of(ending(call).text("/result/content/0/text"))).containsExactly("done");
            assertThatList(inBand ? sdk.effects() : server.effects()).hasSize(1);
            assertThatList(logged("accounts")).containsOnly("ada@example.com");
            assertThatList(logged("grants")).isEqualTo(
                    tokenExpires ? List.of("authorization_code", "refresh_token") : List.of("authorization_code"));
        }
    }

    @Test
    void theConsoleConnectsWithItsSession() {
        TestResponse call = callGuarded(server.url());
        openConsole("/instances/assistant/requests/" + call.text("/inputRequest/id"));

        signInAtTheProvider(page.waitForPopup(button("Connect account")::click));

        await().atMost(Duration.ofSeconds(30)).until(() -> logged("accounts").contains("ada@example.com"));
    }

    @Test
    void anEndpointsPageConnectsTheSharedAccount() {
        callGuarded(server.url());
        openConsole("/instances/assistant/endpoints/guarded");

        signInAtTheProvider(page.waitForPopup(button("Connect account")::click));

        assertThat(page.locator("tbody tr:has-text('Everyone')")).containsText("OAuth Connected");
        assertThat(link("confirm")).isVisible();
    }

    @Test
    void aForwardedLinkConnectsNothing() {
        String link = callGuarded(server.url()).text("/inputRequest/questions/0/url");

        page.navigate(link);
        assertThat(page.getByRole(AriaRole.STATUS)).containsText("If somebody sent you this link, do not use it.");
        Screens.check(page, "sign-in-start");

        openConsole("/instances/assistant");
        assertThat(named(AriaRole.HEADING, "Overview")).isVisible();
        page.navigate(link);
        assertThat(page.getByRole(AriaRole.STATUS)).containsText("for someone else to use");

        page.navigate(
                new TestClient(link).bearer(tenant.browserToken("ada")).post("", Map.of()).text("/authorizationUrl"));
        logIn(page);
        assertThat(page.getByRole(AriaRole.STATUS)).containsText("begun in another browser");

        assertThatList(logged("grants")).isEmpty();
    }

    @Test
    void aPageOfAnotherOriginCannotHandOverItsOwnToken() {
        String link = callGuarded(server.url()).text("/inputRequest/questions/0/url");
        try (var stranger = new HostPage(node.url())) {
            page.navigate(stranger.with(""));

            Page popup = page.waitForPopup(() -> page.evaluate("""
                    ([link, token]) => {
                      const popup = open(link);
                      addEventListener("message", () => popup.postMessage({ type: "holdpoint:sign-in", token }, "*"));
                    }""", List.of(link, tenant.browserToken("ada"))));

            assertThat(popup.getByRole(AriaRole.STATUS)).containsText(stranger.origin() + ", which may not connect");
            assertThat(popup).hasURL(link);
        }
    }

    private TestResponse callGuarded(String upstream) {
        guard = Peer.node("guard.js").with("UPSTREAM", upstream).serve();
        tenant.mcp().put("/endpoints/guarded", Map.of("url", guard.url())).expect(201);
        return start("guarded", "confirm", "{}", "").expect(202);
    }

    private void signInAtTheProvider(Page popup) {
        popup.waitForClose(() -> logIn(popup));
    }

    private static void logIn(Page provider) {
        provider.locator("[name=login]").fill("ada@example.com");
        provider.locator("[name=password]").fill("anything");
        provider.locator("[name=password]").press("Enter");
        // Not a click, which would wait for a window that closes itself.
        provider.locator("button:has-text('Continue')").dispatchEvent("click");
    }

    private TestClient guard() {
        return new TestClient(guard.url().replace("/mcp", ""));
    }

    private List<String> logged(String what) {
        return guard().get("/log").at("/" + what).valueStream().map(JsonNode::asString).toList();
    }
}
