package dev.holdpoint.api;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.webmvc.autoconfigure.WebMvcRegistrations;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/**
 * Spring has an index for paths without variables, and tries every route on any other, which is nearly all of ours.
 * Here the index is by the number of segments. If it leads to no match, Spring still tries every route.
 */
@Component
class Routes implements WebMvcRegistrations {

    @Override
    public RequestMappingHandlerMapping getRequestMappingHandlerMapping() {
        return new RequestMappingHandlerMapping() {
            @Override
            protected Set<String> getDirectPaths(RequestMappingInfo route) {
                return route.getPatternValues().stream().map(Routes::segments).collect(Collectors.toSet());
            }

            @Override
            protected @Nullable HandlerMethod lookupHandlerMethod(String path, HttpServletRequest request)
                    throws Exception {
                return super.lookupHandlerMethod(segments(path), request);
            }
        };
    }

    private static String segments(String path) {
        return String.valueOf(StringUtils.countOccurrencesOf(path, "/"));
    }
}
