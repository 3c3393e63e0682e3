package dev.holdpoint.tenancy;

import static org.springframework.http.HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS;
import static org.springframework.http.HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS;
import static org.springframework.http.HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN;
import static org.springframework.http.HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS;
import static org.springframework.http.HttpHeaders.ACCESS_CONTROL_MAX_AGE;
import static org.springframework.http.HttpHeaders.ACCESS_CONTROL_REQUEST_HEADERS;
import static org.springframework.http.HttpHeaders.HOST;
import static org.springframework.http.HttpHeaders.ORIGIN;
import static org.springframework.http.HttpHeaders.VARY;

import dev.holdpoint.api.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/**
 * CORS for each instance. A preflight carries no key, so it names no tenant and always passes; the request itself is
 * then refused, before any controller runs, unless the instance lists its origin. Cookies are never allowed across.
 */
@Component
class CrossOrigin {

    private final PublicUrl publicUrl;

    CrossOrigin(PublicUrl publicUrl) {
        this.publicUrl = publicUrl;
    }

    /** Refusals are readable too, so that a page can tell an expired token from a lost network. */
    void makeReadable(HttpServletRequest request, HttpServletResponse response) {
        String origin = request.getHeader(ORIGIN);
        if (origin != null) {
            response.setHeader(ACCESS_CONTROL_ALLOW_ORIGIN, origin);
            response.setHeader(ACCESS_CONTROL_EXPOSE_HEADERS, "ETag, Date, Retry-After, Mcp-Session-Id");
            response.addHeader(VARY, ORIGIN);
        }
    }

    void answerPreflight(HttpServletRequest request, HttpServletResponse response) {
        response.setHeader(ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PUT, DELETE");
        response.setHeader(ACCESS_CONTROL_ALLOW_HEADERS, request.getHeader(ACCESS_CONTROL_REQUEST_HEADERS));
        response.setHeader(ACCESS_CONTROL_MAX_AGE, "7200");
        response.setStatus(HttpStatus.NO_CONTENT.value());
    }

    void require(HttpServletRequest request, List<String> allowed) {
        String origin = request.getHeader(ORIGIN);
        if (origin != null && !allowed.contains(origin) && !isOwn(origin, request)) {
            throw new Problem(HttpStatus.FORBIDDEN, "origin_not_allowed", "A page on this origin may not use this"
                    + " route. To let it use an instance, add the origin to the instance's 'allowedOrigins'.");
        }
    }

    private boolean isOwn(String origin, HttpServletRequest request) {
        return origin.endsWith("://" + request.getHeader(HOST)) || origin.equals(publicUrl.resolve(""));
    }
}
