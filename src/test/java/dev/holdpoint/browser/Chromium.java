package dev.holdpoint.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * One Chromium for the whole test run. Register it with {@code @RegisterExtension}; a test then fails on any uncaught
 * script error or breach of a content security policy in its pages.
 */
public final class Chromium implements BeforeEachCallback, AfterEachCallback {

    private static final int PATIENCE_MILLIS = 30_000;

    private final List<BrowserContext> people = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private Browser browser;

    /** A page in a new profile: another person's browser. */
    public Page newPage() {
        BrowserContext context = browser.newContext(new Browser.NewContextOptions()
                .setViewportSize(1280, 800).setLocale("en-GB").setTimezoneId("Europe/Berlin"));
        context.setDefaultTimeout(PATIENCE_MILLIS);
        context.onWebError(error -> faults.add(error.error()));
        context.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy") || message.text().contains("Trusted")) {
                faults.add(message.text());
            }
        });
        people.add(context);
        return context.newPage();
    }

    @Override
    public void beforeEach(ExtensionContext test) {
        browser = test.getRoot().getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(Running.class, _ -> launch(), Running.class).browser();
        faults.clear();
    }

    @Override
    public void afterEach(ExtensionContext test) {
        people.forEach(BrowserContext::close);
        people.clear();
        assertThat(faults).as("script errors and policy breaches").isEmpty();
    }

    /** Starts the installed Chromium, with no traffic of its own. */
    public static Running launch() {
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
        Playwright playwright = Playwright
                .create(new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        return new Running(playwright, playwright.chromium().launch(new BrowserType.LaunchOptions()
                .setExecutablePath(installed())
                .setArgs(List.of("--disable-background-networking", "--disable-component-update", "--no-pings",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"))));
    }

    private static Path installed() {
        return Pattern.compile(File.pathSeparator).splitAsStream(System.getenv("PATH"))
                .flatMap(folder -> List.of("chromium", "chromium-browser", "google-chrome").stream()
                        .map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("Browser tests need chromium on the PATH. Install it."));
    }

    public record Running(Playwright playwright, Browser browser) implements AutoCloseable {
        @Override
        public void close() {
            playwright.close();
        }
    }
}
