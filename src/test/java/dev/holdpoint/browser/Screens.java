package dev.holdpoint.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Checks what a page looks like now. With {@code -Dscreenshots} it also saves pictures in target/screenshots. */
public final class Screens {

    private static final Path AXE = Path.of("src/test/web/node_modules/axe-core/axe.min.js");
    /** Text in the very colour of its background is, to axe-core, only something to review. */
    private static final String FINDINGS = """
            async () => {
              const {violations, incomplete} = await axe.run({resultTypes: ["violations", "incomplete"], preload: false});
              const nodes = (rules) => rules.flatMap((rule) => rule.nodes);
              return [
                ...nodes(violations).filter(({impact}) => impact === "serious" || impact === "critical"),
                ...nodes(incomplete).filter(({any}) => any.some(({data}) => data?.messageKey === "equalRatio")),
              ].map(({target, failureSummary}) => `${target}: ${failureSummary}`);
            }""";
    private static final String OVERFLOW = "document.documentElement.scrollWidth - innerWidth";

    private record Look(String name, int width, ColorScheme scheme) {}

    private static final List<Look> CHECKED = List.of(
            new Look("phone-dark", 375, ColorScheme.DARK), new Look("desktop-light", 1280, ColorScheme.LIGHT));
    private static final List<Look> ONLY_PICTURED = List.of(
            new Look("phone-light", 375, ColorScheme.LIGHT), new Look("desktop-dark", 1280, ColorScheme.DARK));

    private Screens() {}

    /** No serious axe-core finding and no sideways scrolling, on a dark phone and a light desktop. */
    public static void check(Page page, String name) {
        if (Boolean.getBoolean("screenshots")) {
            ONLY_PICTURED.forEach(look -> show(page, name, look));
        }
        if (!(Boolean) page.evaluate("'axe' in window")) {
            page.evaluate(axe());
        }
        for (Look look : CHECKED) {
            show(page, name, look);
            assertThat((List<?>) page.evaluate(FINDINGS)).as("axe-core on %s, %s", name, look.name()).isEmpty();
            assertThat((Integer) page.evaluate(OVERFLOW)).as("overflow of %s, %s", name, look.name()).isNotPositive();
        }
    }

    private static void show(Page page, String name, Look look) {
        page.setViewportSize(look.width(), 800);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(look.scheme()));
        if (Boolean.getBoolean("screenshots")) {
            page.screenshot(new Page.ScreenshotOptions().setFullPage(true)
                    .setPath(Path.of("target/screenshots", name + "-" + look.name() + ".png")));
        }
    }

    private static String axe() {
        try {
            return Files.readString(AXE);
        } catch (IOException e) {
            throw new UncheckedIOException("axe-core is missing. Run `npm ci` in src/test/web.", e);
        }
    }
}
