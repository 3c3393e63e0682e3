package dev.holdpoint.api;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.filter.ServerHttpObservationFilter;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.util.pattern.PathPattern;

/** The controller methods that are {@link Frequent}, each prepared once from the annotations that Spring reads. */
@Component
class FrequentRoutes {

    private final RequestMappingHandlerMapping mapping;
    private final Bindings bindings;
    private final JsonResponses responses;
    private final HandlerExceptionResolver ownHandlers;
    private final Problems problems;

    FrequentRoutes(@Qualifier("requestMappingHandlerMapping") RequestMappingHandlerMapping mapping, Bindings bindings,
            JsonResponses responses, @Qualifier("handlerExceptionResolver") HandlerExceptionResolver ownHandlers,
            Problems problems) {
        this.mapping = mapping;
        this.bindings = bindings;
        this.responses = responses;
        this.ownHandlers = ownHandlers;
        this.problems = problems;
    }

    List<Route> all() {
        var routes = new ArrayList<Route>();
        mapping.getHandlerMethods().forEach((route, handler) -> {
            if (handler.hasMethodAnnotation(Frequent.class)) {
                Assert.state(isPlainPost(route), () -> "A frequent route is a POST with no other condition: " + route);
                requireNonNull(route.getPathPatternsCondition()).getPatterns()
                        .forEach(pattern -> routes.add(new Route(pattern, handler.createWithResolvedBean())));
            }
        });
        return routes;
    }

    private boolean isPlainPost(RequestMappingInfo route) {
        return route.equals(RequestMappingInfo.paths(route.getPatternValues().toArray(String[]::new))
                .methods(RequestMethod.POST).options(mapping.getBuilderConfiguration()).build());
    }

    final class Route {

        private final PathPattern pattern;
        private final HandlerMethod handler;
        private final List<Bindings.Binding> parameters;

        private Route(PathPattern pattern, HandlerMethod handler) {
            this.pattern = pattern;
            this.handler = handler;
            parameters = Arrays.stream(handler.getMethodParameters()).map(bindings::of).toList();
            ReflectionUtils.makeAccessible(handler.getMethod());
        }

        PathPattern pattern() {
            return pattern;
        }

        void serve(HttpServletRequest request, HttpServletResponse response, Map<String, String> variables) {
            ServerHttpObservationFilter.findObservationContext(request)
                    .ifPresent(observation -> observation.setPathPattern(pattern.getPatternString()));
            try {
                @Nullable
                Object[] arguments = new Object[parameters.size()];
                for (int i = 0; i < arguments.length; i++) {
                    arguments[i] = parameters.get(i).from(request, response, variables);
                }
                responses.write(handler.getMethod().invoke(handler.getBean(), arguments), request, response);
            } catch (InvocationTargetException e) {
                fail(request, response, requireNonNull(e.getCause()));
            } catch (Throwable failure) {
                fail(request, response, failure);
            }
        }

        private void fail(HttpServletRequest request, HttpServletResponse response, Throwable failure) {
            if (!(failure instanceof Exception exception)
                    || ownHandlers.resolveException(request, response, handler, exception) == null) {
                problems.send(request, response, failure);
            }
        }
    }
}
