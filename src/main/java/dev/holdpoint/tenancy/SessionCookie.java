package dev.holdpoint.tenancy;

import dev.holdpoint.api.PrivateCookie;
import dev.holdpoint.api.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** The console's cookie, and the token that shows a request to come from the console's own page. */
@Component
class SessionCookie {

    private static final String CSRF_HEADER = "X-CSRF-Token";
    private static final Set<String> SAFE_METHODS = Set.of("GET", "HEAD", "OPTIONS");

    private final PrivateCookie cookie;

    SessionCookie(PublicUrl publicUrl) {
        this.cookie = new PrivateCookie("holdpoint_session", publicUrl.isSecure());
    }

    Optional<Secret> read(HttpServletRequest request) {
        return cookie.read(request).map(Secret::new);
    }

    void write(HttpServletResponse response, Secret session, Duration lifetime) {
        cookie.write(response, session.text(), lifetime);
    }

    void clear(HttpServletResponse response) {
        cookie.clear(response);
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
