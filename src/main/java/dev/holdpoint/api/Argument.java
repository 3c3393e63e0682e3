package dev.holdpoint.api;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;

/** A kind of controller argument that is made from the request alone. */
public record Argument(Predicate<MethodParameter> applies, Function<HttpServletRequest, Object> value)
        implements
            HandlerMethodArgumentResolver {

    public static Argument of(Class<?> type, Function<HttpServletRequest, Object> value) {
        return new Argument(parameter -> parameter.getParameterType() == type, value);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return applies.test(parameter);
    }

    @Override
    public Object resolveArgument(MethodParameter parameter, @Nullable ModelAndViewContainer container,
            NativeWebRequest request, @Nullable WebDataBinderFactory binders) {
        return value.apply(Objects.requireNonNull(request.getNativeRequest(HttpServletRequest.class)));
    }
}
