package dev.holdpoint.facade;

import dev.holdpoint.api.Problem;
import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Json;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A JSON-RPC error for the client. It may quote a server, so it has no message that could reach a log. */
final class Refusal extends RuntimeException {

    /** How revisions before 2026-07-28 say that a resource does not exist. */
    private static final int RESOURCE_NOT_FOUND = -32002;
    private static final int FIRST_RESERVED = -32099;

    private final HttpStatus status;
    private final transient ObjectNode error;

    Refusal(HttpStatus status, int code, String message) {
        this(status, Json.object().put("code", code).put("message", message));
    }

    private Refusal(HttpStatus status, ObjectNode error) {
        super(null, null, false, false);
        this.status = status;
        this.error = error;
    }

    static Refusal invalidParams(String message) {
        return new Refusal(HttpStatus.OK, ErrorCodes.INVALID_PARAMS, message);
    }

    static Refusal internal(String message) {
        return new Refusal(HttpStatus.OK, ErrorCodes.INTERNAL_ERROR, message);
    }

    /** To a legacy client a 404 would mean that its session is gone. */
    static Refusal noSuchMethod(Client client, String message) {
        return new Refusal(client.isLegacy() ? HttpStatus.OK : HttpStatus.NOT_FOUND, ErrorCodes.METHOD_NOT_FOUND,
                message);
    }

    static Refusal lacking(Collection<Ability> abilities) {
        ObjectNode data = Json.object();
        abilities.forEach(ability -> ability.declareIn(data.withObjectProperty("requiredCapabilities")));
        return new Refusal(HttpStatus.BAD_REQUEST, ErrorCodes.MISSING_CAPABILITY,
                "This needs a capability that the client did not declare. See data.requiredCapabilities.").with(data);
    }

    static Refusal of(Problem problem) {
        boolean mistake = problem.status().is4xxClientError() && problem.status() != HttpStatus.TOO_MANY_REQUESTS;
        return (mistake ? invalidParams(problem.getMessage()) : internal(problem.getMessage()))
                .with(Json.object().put("code", problem.code()));
    }

    /** A server's error, unless its code speaks of the server's own hop, so that the client would misread it. */
    static Optional<Refusal> passingOn(@Nullable JsonNode remote, Client client) {
        if (!(remote instanceof ObjectNode given)) {
            return Optional.empty();
        }
        int code = given.path("code").asInt(0);
        if (code >= FIRST_RESERVED && code <= ErrorCodes.HEADER_MISMATCH) {
            return Optional.empty();
        }
        ObjectNode error = given.deepCopy();
        if (code == RESOURCE_NOT_FOUND && !client.isLegacy()) {
            error.put("code", ErrorCodes.INVALID_PARAMS);
        }
        return Optional.of(new Refusal(HttpStatus.OK, error));
    }

    Refusal with(JsonNode data) {
        error.set("data", data);
        return this;
    }

    HttpStatus status() {
        return status;
    }

    ObjectNode error() {
        return error;
    }
}
