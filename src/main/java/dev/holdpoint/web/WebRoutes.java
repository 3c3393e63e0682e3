package dev.holdpoint.web;

import static org.springframework.web.servlet.function.RequestPredicates.methods;
import static org.springframework.web.servlet.function.RequestPredicates.path;

import java.net.URI;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;
import org.springframework.web.servlet.function.RequestPredicate;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** The static files are open to all, since they hold no data. */
@Configuration(proxyBeanMethods = false)
class WebRoutes {

    private static final String POLICY = String.join("; ",
            "default-src 'none'", "script-src 'self'", "style-src 'self'", "img-src 'self'", "connect-src 'self'",
            "base-uri 'none'", "form-action 'none'", "frame-ancestors 'none'",
            "require-trusted-types-for 'script'", "trusted-types lit-html");

    @Bean
    @Order(1)
    SecurityFilterChain staticFiles(HttpSecurity http) {
        return http.securityMatcher("/", "/widget.js", "/assets/**", "/console/**")
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .headers(headers -> headers
                        .contentSecurityPolicy(csp -> csp.policyDirectives(POLICY))
                        .referrerPolicy(referrer -> referrer.policy(ReferrerPolicy.SAME_ORIGIN)))
                .build();
    }

    @Bean
    RouterFunction<ServerResponse> pages() {
        var assets = new Assets();
        RequestPredicate reads = methods(HttpMethod.GET, HttpMethod.HEAD);
        return RouterFunctions.route()
                .route(reads.and(path("/")), _ -> ServerResponse.seeOther(URI.create("/console")).build())
                .route(reads.and(path("/console/**")), _ -> serve(assets.console()))
                .route(reads.and(path("/widget.js").or(path("/assets/**"))), request -> assets.find(request.path())
                        .map(WebRoutes::serve).orElseGet(() -> ServerResponse.notFound().build()))
                .build();
    }

    /** Browsers ask again each time, so that they never mix the modules of two releases. */
    private static ServerResponse serve(Asset asset) {
        return ServerResponse.ok()
                .contentType(asset.type())
                .cacheControl(CacheControl.noCache())
                .eTag(asset.etag())
                // A page on another origin loads modules by CORS.
                .header(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, "*")
                .body(asset.content());
    }
}
