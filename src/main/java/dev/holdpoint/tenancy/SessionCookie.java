package dev.holdpoint.tenancy;

import dev.holdpoint.api.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseCookie;
import org.springframework.stereotype.Component;
import org.springframework.web.util.WebUtils;

/** The console's cookie, and the token that shows a request to come from the console's own page. */
@Component
class SessionCookie {

    private static final String CSRF_HEADER = "X-CSRF-Token";
    private static final Set<String> SAFE_METHODS = Set.of("GET", "HEAD", "OPTIONS");

    private final boolean secure;
    private final String name;

    SessionCookie(PublicUrl publicUrl) {
        this.secure = publicUrl.isSecure();
        // The prefix keeps a sibling subdomain from planting a session of its own.
        this.name = secure ? "__Host-holdpoint_session" : "holdpoint_session";
    }

    Optional<Secret> read(HttpServletRequest request) {
        return Optional.ofNullable(WebUtils.getCookie(request, name)).map(cookie -> new Secret(cookie.getValue()));
    }

    /** Lax, so that the session is there when a link or an identity provider leads to one of our pages. */
    void write(HttpServletResponse response, String value, Duration lifetime) {
        response.addHeader(HttpHeaders.SET_COOKIE, ResponseCookie.from(name, value).httpOnly(true).secure(secure)
                .sameSite("Lax").path("/").maxAge(lifetime).build().toString());
    }

    /** Derived from the session, so that any node can check it and no other session's token fits. */
    static Secret csrfToken(Secret session) {
        return new Secret(HexFormat.of().formatHex(new Secret("csrf " + session.text()).hash()));
    }

    static boolean mayBeForged(HttpServletRequest request, Secret session) {
        String token = request.getHeader(CSRF_HEADER);
        return !SAFE_METHODS.contains(request.getMethod())
                && (token == null || !csrfToken(session).matches(new Secret(token)));
    }

    static Problem forged() {
        return new Problem(HttpStatus.FORBIDDEN, "csrf",
                "With a console session, send the header " + CSRF_HEADER
                        + " with the 'csrfToken' from GET /v1/session.");
    }
}
