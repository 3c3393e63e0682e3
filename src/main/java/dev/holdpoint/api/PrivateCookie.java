package dev.holdpoint.api;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.web.util.WebUtils;

/** A cookie that no script reads and no other site sends with a change. */
public final class PrivateCookie {

    private final String name;
    private final boolean secure;

    public PrivateCookie(String name, boolean secure) {
        // The prefix keeps a sibling subdomain from planting a cookie of its own.
        this.name = secure ? "__Host-" + name : name;
        this.secure = secure;
    }

    public Optional<String> read(HttpServletRequest request) {
        return Optional.ofNullable(WebUtils.getCookie(request, name)).map(Cookie::getValue);
    }

    /** Lax, so that it is there when a link or an identity provider leads to one of our pages. */
    public void write(HttpServletResponse response, String value, Duration lifetime) {
        response.addHeader(HttpHeaders.SET_COOKIE, ResponseCookie.from(name, value).httpOnly(true).secure(secure)
                .sameSite("Lax").path("/").maxAge(lifetime).build().toString());
    }

    public void clear(HttpServletResponse response) {
        write(response, "", Duration.ZERO);
    }
}
