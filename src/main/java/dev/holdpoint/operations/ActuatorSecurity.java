package dev.holdpoint.operations;

import dev.holdpoint.api.Problem;
import dev.holdpoint.api.Problems;
import dev.holdpoint.tenancy.OperatorKey;
import dev.holdpoint.tenancy.Secret;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.security.autoconfigure.actuate.web.servlet.EndpointRequest;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.util.matcher.RequestMatcher;

/** Health is open. The rest takes the operator key, which needs no database to be checked. */
@Configuration(proxyBeanMethods = false)
class ActuatorSecurity {

    private final RequestMatcher metrics = EndpointRequest.to("prometheus");
    private final OperatorKey operatorKey;
    private final @Nullable Secret metricsKey;

    ActuatorSecurity(OperatorKey operatorKey, ActuatorSettings settings) {
        this.operatorKey = operatorKey;
        this.metricsKey = settings.metricsKey();
    }

    @Bean
    @Order(0)
    SecurityFilterChain actuatorChain(Problems problems) {
        Filter guard = (request, response, chain) -> {
            if (admits((HttpServletRequest) request)) {
                chain.doFilter(request, response);
            } else {
                problems.send((HttpServletResponse) response, new Problem(HttpStatus.UNAUTHORIZED, "unauthenticated",
                        "Send the header Authorization: Bearer <operator key>."));
            }
        };
        return new DefaultSecurityFilterChain(EndpointRequest.toAnyEndpoint().excluding("health"), guard);
    }

    private boolean admits(HttpServletRequest request) {
        return operatorKey.isPresentedBy(request) || (metricsKey != null && metrics.matches(request)
                && Secret.bearerOf(request).filter(metricsKey::matches).isPresent());
    }
}
