package dev.holdpoint.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.json.JsonMapper;

/** Sends whatever went wrong as a problem, from a controller or from a filter. */
@Component
public class Problems implements HandlerExceptionResolver, Ordered {

    private static final Logger log = LoggerFactory.getLogger(Problems.class);

    private final JsonMapper json;
    private final List<ErrorShape> shapes;

    Problems(JsonMapper json, List<ErrorShape> shapes) {
        this.json = json;
        this.shapes = shapes;
    }

    /** The problem that a client is shown for this failure. One that is our own fault is logged. */
    public static Problem of(Throwable failure) {
        return Diagnosis.of(failure).orElseGet(() -> {
            log.error("A request failed", failure);
            return Diagnosis.ofStatus(HttpStatus.INTERNAL_SERVER_ERROR);
        });
    }

    public void send(HttpServletResponse response, Throwable failure) {
        send(response, failure, null);
    }

    /** In the {@link ErrorShape} of the request's route, if it has one. */
    public void send(HttpServletRequest request, HttpServletResponse response, Throwable failure) {
        send(response, failure,
                shapes.stream().filter(shape -> shape.appliesTo(request.getServletPath())).findFirst().orElse(null));
    }

    private void send(HttpServletResponse response, Throwable failure, @Nullable ErrorShape shape) {
        if (response.isCommitted() && Diagnosis.isHangUp(failure)) {
            return;
        }
        Problem problem = of(failure);
        if (response.isCommitted()) {
            return;
        }
        response.resetBuffer();
        response.setStatus(problem.status().value());
        response.setContentType(
                shape == null ? MediaType.APPLICATION_PROBLEM_JSON_VALUE : MediaType.APPLICATION_JSON_VALUE);
        if (failure instanceof ErrorResponse refusal) {
            refusal.getHeaders().toSingleValueMap().forEach(response::setHeader);
        }
        switch (problem.status()) {
            case UNAUTHORIZED -> response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            case TOO_MANY_REQUESTS, SERVICE_UNAVAILABLE -> response.setHeader(HttpHeaders.RETRY_AFTER, "1");
            default -> {
            }
        }
        try {
            byte[] body = shape == null ? render(problem).getBytes(UTF_8) : json.writeValueAsBytes(shape.of(problem));
            response.setContentLength(body.length);
            response.getOutputStream().write(body);
        } catch (IOException _) {
            log.debug("The client left before it could be told of {}", problem.code());
        }
    }

    String render(Problem problem) {
        var body = new LinkedHashMap<String, Object>();
        body.put("title", problem.status().getReasonPhrase());
        body.put("status", problem.status().value());
        body.put("code", problem.code());
        body.put("detail", problem.getMessage());
        problem.properties().forEach(body::putIfAbsent);
        return json.writeValueAsString(body);
    }

    @Override
    public ModelAndView resolveException(HttpServletRequest request, HttpServletResponse response,
            @Nullable Object handler, Exception failure) {
        send(request, response, failure);
        return new ModelAndView();
    }

    /** After a controller's own {@code @ExceptionHandler}. Spring's other resolvers, which log values, are removed. */
    @Override
    public int getOrder() {
        return 1;
    }
}
