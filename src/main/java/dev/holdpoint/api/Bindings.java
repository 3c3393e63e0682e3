package dev.holdpoint.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.core.DefaultParameterNameDiscoverer;
import org.springframework.core.MethodParameter;
import org.springframework.core.convert.ConversionException;
import org.springframework.core.convert.ConversionService;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ValueConstants;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** Decides once where each argument of a {@link Frequent} method comes from. It fails as Spring does. */
@Component
class Bindings {

    interface Binding {
        @Nullable
        Object from(HttpServletRequest request, HttpServletResponse response, Map<String, String> pathVariables);
    }

    private final List<Argument> custom;
    private final ConversionService conversions;
    private final JsonMapper json;

    Bindings(RequestMappingHandlerAdapter controllers, @Qualifier("mvcConversionService") ConversionService conversions,
            JsonMapper json) {
        custom = requireNonNull(controllers.getCustomArgumentResolvers()).stream()
                .flatMap(resolver -> resolver instanceof Argument argument ? Stream.of(argument) : Stream.empty())
                .toList();
        this.conversions = conversions;
        this.json = json;
    }

    /** Throws for a kind of parameter that only Spring can bind. */
    Binding of(MethodParameter parameter) {
        parameter.initParameterNameDiscovery(new DefaultParameterNameDiscoverer());
        PathVariable variable = parameter.getParameterAnnotation(PathVariable.class);
        if (variable != null) {
            String name = nameOf(parameter, variable.name());
            return (_, _, path) -> convert(path.get(name), name, parameter);
        }
        RequestParam query = parameter.getParameterAnnotation(RequestParam.class);
        if (query != null) {
            String name = nameOf(parameter, query.name());
            return optional(parameter, name, query.required(), query.defaultValue(),
                    request -> List.of(requireNonNullElse(request.getParameterValues(name), new String[0])));
        }
        RequestHeader header = parameter.getParameterAnnotation(RequestHeader.class);
        if (header != null) {
            String name = nameOf(parameter, header.name());
            return optional(parameter, name, header.required(), header.defaultValue(),
                    request -> Collections.list(request.getHeaders(name)));
        }
        if (parameter.hasParameterAnnotation(RequestBody.class)) {
            ObjectReader reader = json.readerFor(json.constructType(parameter.getGenericParameterType()));
            return (request, _, _) -> body(reader, request);
        }
        if (parameter.getParameterType() == HttpServletRequest.class) {
            return (request, _, _) -> request;
        }
        if (parameter.getParameterType() == HttpServletResponse.class) {
            return (_, response, _) -> response;
        }
        Argument argument = custom.stream().filter(one -> one.supportsParameter(parameter)).findFirst()
                .orElseThrow(() -> new IllegalStateException("A frequent route cannot take " + parameter));
        return (request, _, _) -> argument.value().apply(request);
    }

    private Binding optional(MethodParameter parameter, String name, boolean required, String fallback,
            Function<HttpServletRequest, List<String>> given) {
        Object absent = convert(fallback.equals(ValueConstants.DEFAULT_NONE) ? null : fallback, name, parameter);
        Assert.state(!required || absent != null, () -> "A frequent route cannot require " + name);
        return (request, _, _) -> {
            List<String> values = given.apply(request);
            return values.isEmpty() || (absent != null && values.equals(List.of("")))
                    ? absent
                    : convert(values.size() == 1 ? values.getFirst() : values, name, parameter);
        };
    }

    private @Nullable Object convert(@Nullable Object value, String name, MethodParameter parameter) {
        try {
            return conversions.convert(value, parameter.getParameterType());
        } catch (ConversionException e) {
            throw new MethodArgumentTypeMismatchException(value, parameter.getParameterType(), name, parameter, e);
        }
    }

    private static Object body(ObjectReader reader, HttpServletRequest request) {
        Exception cause = null;
        try {
            Object body = reader.readValue(request.getInputStream());
            if (body != null) {
                return body;
            }
        } catch (IOException | JacksonException e) {
            cause = e;
        }
        throw new HttpMessageNotReadableException("No body was read", cause, new ServletServerHttpRequest(request));
    }

    private static String nameOf(MethodParameter parameter, String declared) {
        return declared.isEmpty() ? requireNonNull(parameter.getParameterName()) : declared;
    }
}
