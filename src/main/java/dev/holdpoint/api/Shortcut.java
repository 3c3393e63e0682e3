package dev.holdpoint.api;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.security.autoconfigure.web.servlet.SecurityFilterProperties;
import org.springframework.core.annotation.Order;
import org.springframework.http.server.PathContainer;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.CompositeFilter;
import org.springframework.web.util.pattern.PathPattern;

/**
 * Takes an ordinary request for a {@link Frequent} route through the API's own filters and straight to its controller.
 * Spring Security and MVC would find the same filters, method and arguments anew each time, for a quarter of all that
 * a call costs this process. Anything out of the ordinary is left to them. It comes just before them, so that
 * metrics, traces and the request's scope are in place.
 */
@Component
@Order(SecurityFilterProperties.DEFAULT_FILTER_ORDER - 1)
class Shortcut implements Filter, SmartInitializingSingleton {

    private static final Set<String> JSON = Set.of("application/json", "application/json;charset=utf-8",
            "application/json; charset=utf-8");

    private final CompositeFilter guards = new CompositeFilter();
    private final ObjectProvider<FrequentRoutes> found;
    private List<FrequentRoutes.Route> routes = List.of();

    Shortcut(@Qualifier("apiChain") SecurityFilterChain api, BodyLimit bodyLimit,
            ObjectProvider<FrequentRoutes> found) {
        guards.setFilters(Stream.concat(api.getFilters().stream(), Stream.of(bodyLimit)).toList());
        this.found = found;
    }

    /** Filters are made before controllers are. */
    @Override
    public void afterSingletonsInstantiated() {
        routes = found.getObject().all();
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (request instanceof HttpServletRequest http && isOrdinary(http)) {
            PathContainer path = PathContainer.parsePath(http.getServletPath());
            for (FrequentRoutes.Route route : routes) {
                PathPattern.PathMatchInfo match = route.pattern().matchAndExtract(path);
                if (match != null) {
                    serve(route, match.getUriVariables(), request, response);
                    return;
                }
            }
        }
        chain.doFilter(request, response);
    }

    /** A path that decoding and normalizing leave as it is has nothing that the firewall would refuse. */
    private static boolean isOrdinary(HttpServletRequest request) {
        String type = request.getContentType();
        return request.getMethod().equals("POST") && request.getContentLengthLong() > 0
                && type != null && JSON.contains(type.toLowerCase(Locale.ROOT))
                && request.getRequestURI().equals(request.getServletPath());
    }

    private void serve(FrequentRoutes.Route route, Map<String, String> variables, ServletRequest request,
            ServletResponse response) throws IOException, ServletException {
        try {
            guards.doFilter(request, response, (admitted, reply) -> route.serve((HttpServletRequest) admitted,
                    (HttpServletResponse) reply, variables));
        } finally {
            SecurityContextHolder.clearContext();
        }
    }
}
