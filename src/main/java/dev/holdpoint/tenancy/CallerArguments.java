package dev.holdpoint.tenancy;

import dev.holdpoint.api.Argument;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Optional;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Component;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Gives controllers an {@link Access}, a {@link Caller} or, on an open route, an {@code Optional<Caller>}. */
@Component
class CallerArguments implements WebMvcConfigurer {

    static {
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(Access.class, Caller.class, Identity.class);
    }

    private final Admission admission;

    CallerArguments(Admission admission) {
        this.admission = admission;
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(Argument.of(Identity.class, this::identity));
        resolvers.add(Argument.of(Caller.class, request -> identity(request).caller()));
        resolvers.add(Argument.of(Access.class, this::access));
        resolvers.add(new Argument(parameter -> parameter.nestedIfOptional().getNestedParameterType() == Caller.class,
                request -> admitted().or(() -> admission.identify(request, Route.of(request))).map(Identity::caller)));
    }

    private Access access(HttpServletRequest request) {
        Identity identity = identity(request);
        if (identity.instance() == null) {
            throw Access.noSuchInstance();
        }
        return new Access(identity.caller(), identity.instance());
    }

    private Identity identity(HttpServletRequest request) {
        return admitted().orElseGet(() -> admission.require(request, Route.of(request)));
    }

    private static Optional<Identity> admitted() {
        return Optional.ofNullable(SecurityContextHolder.getContext().getAuthentication())
                .map(Authentication::getPrincipal).map(Identity.class::cast);
    }
}
