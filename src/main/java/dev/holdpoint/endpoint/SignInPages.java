package dev.holdpoint.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.holdpoint.api.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.util.HtmlUtils;

/** The two small pages of a sign-in. Every value that goes into them stays text. */
final class SignInPages {

    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
            + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");
    private static final String PAGE = resource("page.html");

    static final String SCRIPT = resource("page.js");
    static final String STYLE = resource("page.css");

    private SignInPages() {}

    static ResponseEntity<String> start(boolean shared, List<String> origins) {
        return page(HttpStatus.OK, shared ? "start-shared" : "start", "Connect your account", "Checking who you are…",
                origins);
    }

    static ResponseEntity<String> connected() {
        return page(HttpStatus.OK, "connected", "Connected", "You can close this window and go back.", List.of());
    }

    static ResponseEntity<String> refused(Problem problem) {
        return page(problem.status(), "refused", "Not connected", requireNonNull(problem.getMessage()), List.of());
    }

    private static ResponseEntity<String> page(HttpStatus status, String step, String title, String message,
            List<String> origins) {
        var values = Map.of("step", step, "title", title, "message", message, "origins", String.join(" ", origins));
        String html = PLACEHOLDER.matcher(PAGE).replaceAll(
                name -> Matcher.quoteReplacement(HtmlUtils.htmlEscape(requireNonNull(values.get(name.group(1))))));
        // The callback's URL holds a code, so a Referer may have only the origin.
        return ResponseEntity.status(status).contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                .header("Content-Security-Policy", POLICY).header("Referrer-Policy", "strict-origin").body(html);
    }

    private static String resource(String name) {
        try {
            return new ClassPathResource("sign-in/" + name).getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
