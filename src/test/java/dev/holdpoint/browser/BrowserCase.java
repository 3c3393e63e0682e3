package dev.holdpoint.browser;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.RequestOptions;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A new tenant whose endpoint {@code billing} allows every harmless tool, a host page, and Ada's browser. */
abstract class BrowserCase {

    @RegisterExtension
    final Chromium chromium = new Chromium();

    final TestNode node = TestNode.shared();
    final TestTenant tenant = node.newTenant();
    final ScriptedServer server = ScriptedServer.modern();
    final HostPage host = new HostPage(node.url());
    Page page;

    @BeforeEach
    void setUp() {
        tenant.api().put(tenant.instancePath(), Map.of("allowedOrigins", List.of(host.origin()))).expect(200);
        register(server, "billing");
        page = chromium.newPage();
    }

    @AfterEach
    void tearDown() {
        host.close();
        server.close();
    }

    void register(ScriptedServer remote, String endpoint) {
        tenant.mcp().put("/endpoints/" + endpoint, Map.of("url", remote.url())).expect(201);
        tenant.mcp().put("/endpoints/" + endpoint + "/consent/*", Map.of("effect", "allow")).expect(200);
    }

    void openWidget() {
        page.navigate(host.withWidget(tenant.instance(), tenant.browserToken("ada")));
    }

    void openConsole(String path) {
        page.request().post(node.url() + "/v1/session",
                RequestOptions.create().setData(Map.of("apiKey", tenant.apiKey())));
        page.navigate(node.url() + "/console" + path);
    }

    /** Starts a call for Ada, which must pause. */
    TestResponse pause(String tool) {
        return pause(tool, "{}");
    }

    TestResponse pause(String tool, String arguments) {
        return start("billing", tool, arguments, "").expect(202);
    }

    /** @param more further members of the request, each with a comma before it */
    TestResponse start(String endpoint, String tool, String arguments, String more) {
        return tenant.agent().post("/calls", """
                {"endpoint":"%s","tool":"%s","arguments":%s,"subject":"ada","conversation":"c-4"%s}"""
                .formatted(endpoint, tool, arguments, more));
    }

    /** The call, once it has ended. */
    TestResponse ending(TestResponse call) {
        return tenant.agent().get("/calls/" + call.text("/id") + "?wait=30").expect(200);
    }

    Locator button(String name) {
        return named(AriaRole.BUTTON, name);
    }

    Locator link(String name) {
        return named(AriaRole.LINK, name);
    }

    Locator named(AriaRole role, String name) {
        return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator cards() {
        return page.locator("holdpoint-card article");
    }
}
