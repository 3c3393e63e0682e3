package dev.holdpoint.tenancy;

import dev.holdpoint.api.Problem;
import dev.holdpoint.api.Problems;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.annotation.web.configuration.WebSecurityCustomizer;
import org.springframework.security.config.observation.SecurityObservationSettings;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.firewall.StrictHttpFirewall;
import org.springframework.security.web.header.HeaderWriterFilter;
import org.springframework.security.web.header.writers.CacheControlHeadersWriter;
import org.springframework.security.web.header.writers.HstsHeaderWriter;
import org.springframework.security.web.header.writers.XContentTypeOptionsHeaderWriter;
import org.springframework.security.web.header.writers.frameoptions.XFrameOptionsHeaderWriter;
import org.springframework.security.web.util.matcher.AnyRequestMatcher;

@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {

    /** Two filters are all that a request needs: there is no servlet session, login form or saved request. */
    @Bean
    SecurityFilterChain apiChain(Admission admission, CrossOrigin crossOrigin, Problems problems) {
        var headers = new HeaderWriterFilter(List.of(new XContentTypeOptionsHeaderWriter(),
                new CacheControlHeadersWriter(), new XFrameOptionsHeaderWriter(), new HstsHeaderWriter(false)));
        headers.setShouldWriteHeadersEagerly(true);
        return new DefaultSecurityFilterChain(AnyRequestMatcher.INSTANCE, headers,
                new AdmissionFilter(admission, crossOrigin, problems));
    }

    @Bean
    WebSecurityCustomizer firewall(Problems problems) {
        var firewall = new StrictHttpFirewall();
        // Tomcat has refused control characters, and the bytes of UTF-8 in a header would look like more of them.
        firewall.setAllowedHeaderValues(_ -> true);
        firewall.setAllowedHeaderNames(_ -> true);
        return web -> web.httpFirewall(firewall).requestRejectedHandler((_, response, _) -> problems.send(response,
                Problem.badRequest("The method or the path is not allowed. A path may not hold //, a dot segment,"
                        + " a semicolon, or an encoded slash, dot, percent sign or control character.")));
    }

    @Bean
    SecurityObservationSettings noSpansForFilters() {
        return SecurityObservationSettings.noObservations();
    }
}
