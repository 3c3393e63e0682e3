package dev.holdpoint.responses;

import dev.holdpoint.api.Problem;
import dev.holdpoint.api.Problems;
import dev.holdpoint.protocol.Json;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import tools.jackson.databind.node.ObjectNode;

/** A failure in OpenAI's shape. It may quote a model server, so its text stays out of the exception's message. */
final class ApiError extends RuntimeException {

    private final int status;
    private final transient ObjectNode error;
    private final transient Map<String, String> headers = new HashMap<>();

    ApiError(int status, @Nullable String code, String message) {
        super(null, null, false, false);
        this.status = status;
        error = Json.object().put("message", message).put("type", typeOf(status)).putNull("param").put("code", code);
    }

    static ApiError invalid(String param, String message) {
        return new ApiError(400, "invalid_value", message).with("param", param);
    }

    static ApiError unsupported(String param, String remedy) {
        return new ApiError(400, "unsupported_parameter", "'" + param + "' is not supported. " + remedy)
                .with("param", param);
    }

    static ApiError of(Throwable failure) {
        if (failure instanceof ApiError error) {
            return error;
        }
        Problem problem = Problems.of(failure);
        var error = new ApiError(problem.status().value(), problem.code(), problem.getMessage());
        problem.properties().forEach((name, value) -> error.error.set(name, Json.MAPPER.valueToTree(value)));
        return error;
    }

    ApiError with(String field, String value) {
        error.put(field, value);
        return this;
    }

    ApiError withHeader(String name, String value) {
        headers.put(name, value);
        return this;
    }

    /** OpenAI's SDKs send a request again after a 409, 429 or 5xx, unless this header tells them not to. */
    ApiError notToBeRetried() {
        return withHeader("x-should-retry", "false");
    }

    ApiError adding(String remark) {
        return with("message", error.path("message").asString() + " " + remark);
    }

    ObjectNode body() {
        return Json.object().set("error", error);
    }

    ResponseEntity<ObjectNode> entity() {
        return ResponseEntity.status(status).contentType(MediaType.APPLICATION_JSON)
                .headers(all -> all.setAll(headers)).body(body());
    }

    /** For the {@code error} of a failed response, whose codes are a closed list. */
    ObjectNode inResponse() {
        return Json.object().put("code", switch (status) {
            case 400 -> "invalid_prompt";
            case 429 -> "rate_limit_exceeded";
            default -> "server_error";
        }).set("message", error.path("message"));
    }

    private static String typeOf(int status) {
        return status >= 500 ? "server_error" : status == 429 ? "rate_limit_error" : "invalid_request_error";
    }
}
