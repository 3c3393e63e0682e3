package dev.holdpoint.api;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.web.HttpMediaTypeNotAcceptableException;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodReturnValueHandler;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes the records that our controllers return. Spring's own handlers would weigh every converter for each response,
 * and then flush it, so that even a small one left in two packets and without its length.
 */
@Component
class JsonResponses implements HandlerMethodReturnValueHandler {

    private static final List<MediaType> JSON = List.of(MediaType.APPLICATION_JSON,
            new MediaType("application", "*+json"));

    private final ObjectWriter json;

    JsonResponses(JsonMapper json, RequestMappingHandlerAdapter controllers) {
        this.json = json.writer().withoutFeatures(StreamWriteFeature.AUTO_CLOSE_TARGET,
                StreamWriteFeature.FLUSH_PASSED_TO_STREAM);
        var handlers = new ArrayList<>(requireNonNull(controllers.getReturnValueHandlers()));
        handlers.addFirst(this);
        controllers.setReturnValueHandlers(handlers);
    }

    @Override
    public boolean supportsReturnType(MethodParameter returned) {
        Class<?> type = returned.getParameterType();
        boolean page = returned.getGenericParameterType() instanceof ParameterizedType entity
                && entity.getActualTypeArguments()[0] == String.class;
        return (type.isRecord() || (type == ResponseEntity.class && !page))
                && returned.getDeclaringClass().getName().startsWith("dev.holdpoint.");
    }

    @Override
    public void handleReturnValue(@Nullable Object value, MethodParameter returned, ModelAndViewContainer view,
            NativeWebRequest request) throws IOException, HttpMediaTypeNotAcceptableException {
        view.setRequestHandled(true);
        write(value, requireNonNull(request.getNativeRequest(HttpServletRequest.class)),
                requireNonNull(request.getNativeResponse(HttpServletResponse.class)));
    }

    void write(@Nullable Object value, HttpServletRequest request, HttpServletResponse response)
            throws IOException, HttpMediaTypeNotAcceptableException {
        Object body = value instanceof ResponseEntity<?> entity ? entity.getBody() : value;
        if (body != null && !acceptsJson(Collections.list(request.getHeaders(HttpHeaders.ACCEPT)))) {
            throw new HttpMediaTypeNotAcceptableException(JSON);
        }
        if (value instanceof ResponseEntity<?> entity) {
            response.setStatus(entity.getStatusCode().value());
            entity.getHeaders().forEach((name, values) -> values.forEach(one -> response.addHeader(name, one)));
        }
        if (body != null) {
            response.setContentType(MediaType.APPLICATION_JSON_VALUE);
            json.writeValue(response.getOutputStream(), body);
            // The container now states the length of whatever fits its buffer.
            response.getOutputStream().close();
        }
    }

    private static boolean acceptsJson(List<String> accept) {
        try {
            List<MediaType> accepted = MediaType.parseMediaTypes(accept);
            return accepted.isEmpty()
                    || accepted.stream().anyMatch(type -> JSON.stream().anyMatch(type::isCompatibleWith));
        } catch (InvalidMediaTypeException _) {
            return false;
        }
    }
}
