package dev.holdpoint.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StaticFilesTest {

    private static final Pattern IMPORT = Pattern.compile("(?:from|import) ?\"([^\"]+\\.js)\"");

    private final TestNode node = TestNode.shared();
    private final TestClient anyone = node.client();

    @Test
    void theWholeWidgetWeighsUnder30KilobytesOnTheWire() throws Exception {
        long bytes = 0;
        Set<String> modules = modulesOf("/widget.js", new TreeSet<>());
        try (HttpClient client = HttpClient.newHttpClient()) {
            for (String module : modules) {
                bytes += client.send(HttpRequest.newBuilder(URI.create(node.url() + module))
                        .header("Accept-Encoding", "gzip").build(), BodyHandlers.ofByteArray()).body().length;
            }
        }
        System.out.printf("The widget is %d bytes in %d modules.%n", bytes, modules.size());

        assertThat(modules).contains("/assets/vendor/lit-html/lit-html.js", "/assets/card/card.js");
        assertThat(bytes).isLessThan(30_000);
    }

    @Test
    void everyModuleOfTheConsoleIsServed() {
        assertThat(modulesOf("/assets/console/main.js", new TreeSet<>())).contains("/assets/console/pages/inbox.js");
    }

    @Test
    void aBrowserThatHasAFileIsToldToKeepIt() {
        TestResponse first = anyone.get("/widget.js").expect(200);

        assertThat(first.header("Cache-Control")).isEqualTo("no-cache");
        assertThat(anyone.header("If-None-Match", first.header("ETag")).get("/widget.js").expect(304)
                .header("Access-Control-Allow-Origin")).isEqualTo("*");
        anyone.header("If-None-Match", first.header("ETag")).get("/assets/card/card.js").expect(200);
    }

    @Test
    void aLibraryKeepsItsLicence() {
        assertThat(anyone.get("/assets/vendor/lit-html/lit-html.js").body()).contains("BSD-3-Clause");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/console", "/console/", "/console/instances/assistant/requests/17"})
    void theConsoleRunsOnlyItsOwnScriptsAndCannotBeFramed(String path) {
        TestResponse page = anyone.get(path).expect(200);

        assertThat(page.body()).contains("/assets/console/main.js");
        assertThat(page.header("Content-Security-Policy"))
                .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'");
    }

    @Test
    void theRootLeadsToTheConsole() {
        assertThat(anyone.get("/").expect(303).header("Location")).isEqualTo("/console");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/assets/missing.js", "/assets/card", "/assets/client/types.d.ts",
            "/assets/../../application.yaml", "/assets/%2e%2e/%2e%2e/sign-in/page.js"})
    void nothingElseIsServed(String path) {
        assertThat(anyone.get(path).status()).isIn(400, 404);
    }

    /** Fails on an import that is not relative, which would need an import map. */
    private Set<String> modulesOf(String path, Set<String> seen) {
        if (seen.add(path)) {
            TestResponse module = anyone.get(path).expect(200);
            assertThat(module.header("Content-Type")).startsWith("text/javascript");
            IMPORT.matcher(module.body()).results().map(found -> found.group(1)).forEach(specifier -> {
                assertThat(specifier).startsWith(".");
                modulesOf(URI.create(path).resolve(specifier).getPath(), seen);
            });
        }
        return seen;
    }
}
