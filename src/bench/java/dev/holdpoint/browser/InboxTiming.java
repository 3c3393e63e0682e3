package dev.holdpoint.browser;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.RequestOptions;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Times the console's inbox and the widget in Chromium, with 1 and with 1,000 pending requests. */
public final class InboxTiming {

    private static final int WARM_UPS = 3;
    private static final int RUNS = 9;

    /** The page's own clock, at the first frame in which something matches, in the document or in a card. */
    private static final String SHOWN = """
            const find = (selector, root = document) => root.querySelector(selector) ??
                [...root.querySelectorAll("holdpoint-inbox, holdpoint-card")]
                    .map((element) => element.shadowRoot && find(selector, element.shadowRoot)).find(Boolean);
            const shown = async (selector) => {
              while (!find(selector) && performance.now() < 60000) await new Promise(requestAnimationFrame);
              if (!find(selector)) throw new Error(`No ${selector} within a minute`);
              return performance.now();
            };
            window.opened = shown(".queue a, button.primary");
            window.approve = async () => {
              find(".queue a")?.click();
              const start = await shown("button.primary");
              find("button.primary").click();
              return await shown(".receipt") - start;
            };""";

    private InboxTiming() {}

    public static void main(String[] args) {
        try (TestNode node = TestNode.start();
                ScriptedServer server = ScriptedServer.modern();
                HostPage host = new HostPage(node.url());
                Chromium.Running chromium = Chromium.launch()) {
            System.out.printf("%n| Page | Pending | Open, cache cold | Approve to receipt |%n|---|---|---|---|%n");
            for (int pending : List.of(1, 1000)) {
                TestTenant tenant = node.newTenant();
                tenant.api().put(tenant.instancePath(), Map.of("allowedOrigins", List.of(host.origin()))).expect(200);
                tenant.mcp().put("/endpoints/billing", Map.of("url", server.url())).expect(201);
                for (int i = 1; i < pending; i++) {
                    pause(tenant);
                }
                time("Console", pending, chromium.browser(), tenant,
                        node.url() + "/console/instances/assistant/requests");
                time("Widget", pending, chromium.browser(), tenant,
                        host.withWidget(tenant.instance(), tenant.browserToken("ada")));
            }
        }
    }

    private static void time(String name, int pending, Browser browser, TestTenant tenant, String address) {
        var opening = new ArrayList<Double>();
        var approving = new ArrayList<Double>();
        for (int run = 0; run < WARM_UPS + RUNS; run++) {
            pause(tenant);
            try (BrowserContext context = browser.newContext()) {
                Page page = context.newPage();
                // Signs in, and starts the renderer, without filling the cache.
                page.navigate(tenant.node().url() + "/assets/console/logo.svg");
                page.request().post(tenant.node().url() + "/v1/session",
                        RequestOptions.create().setData(Map.of("apiKey", tenant.apiKey())));
                page.addInitScript(SHOWN);
                page.navigate(address);
                opening.add(((Number) page.evaluate("opened")).doubleValue());
                approving.add(((Number) page.evaluate("approve()")).doubleValue());
            }
        }
        System.out.printf("| %s | %,d | %.0f ms | %.0f ms |%n", name, pending, median(opening), median(approving));
    }

    private static void pause(TestTenant tenant) {
        tenant.agent().post("/calls", Map.of("endpoint", "billing", "tool", "act", "subject", "ada",
                "arguments", Map.of("order", "A-1001", "amount", 40))).expect(202);
    }

    private static double median(List<Double> millis) {
        return millis.stream().skip(WARM_UPS).sorted().toList().get(RUNS / 2);
    }
}
