package dev.holdpoint.operations;

import dev.holdpoint.api.Problem;
import dev.holdpoint.api.Problems;
import dev.holdpoint.tenancy.OperatorKey;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.boot.security.autoconfigure.actuate.web.servlet.EndpointRequest;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.SecurityFilterChain;

/** Health is open. The rest takes the operator key, which needs no database to be checked. */
@Configuration(proxyBeanMethods = false)
class ActuatorSecurity {

    @Bean
    @Order(0)
    SecurityFilterChain actuatorChain(OperatorKey operatorKey, Problems problems) {
        Filter guard = (request, response, chain) -> {
            if (operatorKey.isPresentedBy((HttpServletRequest) request)) {
                chain.doFilter(request, response);
            } else {
                problems.send((HttpServletResponse) response, new Problem(HttpStatus.UNAUTHORIZED, "unauthenticated",
                        "Send the header Authorization: Bearer <operator key>."));
            }
        };
        return new DefaultSecurityFilterChain(EndpointRequest.toAnyEndpoint().excluding("health"), guard);
    }
}
