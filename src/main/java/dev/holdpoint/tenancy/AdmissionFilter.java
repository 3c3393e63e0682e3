package dev.holdpoint.tenancy;

import dev.holdpoint.api.Problems;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.web.cors.CorsUtils;

/** Lets nobody unknown past on the API's routes, and puts the {@link Identity} in the security context. */
record AdmissionFilter(Admission admission, CrossOrigin crossOrigin, Problems problems) implements Filter {

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (passes((HttpServletRequest) request, (HttpServletResponse) response)) {
            chain.doFilter(request, response);
        }
    }

    private boolean passes(HttpServletRequest request, HttpServletResponse response) {
        Route route = Route.of(request);
        if (route.instance() != null) {
            crossOrigin.makeReadable(request, response);
            if (CorsUtils.isPreFlightRequest(request)) {
                crossOrigin.answerPreflight(request, response);
                return false;
            }
        }
        try {
            switch (route.audience()) {
                case ANYONE -> {
                }
                case OPERATOR -> admission.requireOperator(request);
                case TENANT, SUBJECT -> SecurityContextHolder.getContext().setAuthentication(
                        new PreAuthenticatedAuthenticationToken(admission.require(request, route), null, List.of()));
            }
            return true;
        } catch (RuntimeException refusal) {
            problems.send(request, response, refusal);
            return false;
        }
    }
}
