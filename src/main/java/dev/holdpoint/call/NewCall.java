package dev.holdpoint.call;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.api.Problem;
import dev.holdpoint.protocol.Json;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A call to start, from any door.
 *
 * @param method {@code tools/call}, {@code prompts/get} or {@code resources/read}
 * @param params the MCP params, sent unchanged
 * @param needsApproval asks a person even where the consent rules allow the tool
 */
public record NewCall(String endpoint, String method, ObjectNode params, @Nullable String subject,
        @Nullable String conversation, @Nullable String reference, @Nullable String traceId, Duration inputTimeout,
        @Nullable String idempotencyKey, boolean needsApproval) {

    public static final Duration DEFAULT_INPUT_TIMEOUT = Duration.ofMinutes(30);

    private static final Duration MAX_INPUT_TIMEOUT = Duration.ofDays(7);
    private static final String RESOURCE_READ = "resources/read";
    private static final Set<String> METHODS = Set.of(Origin.TOOL_CALL, "prompts/get", RESOURCE_READ);

    public NewCall {
        if (!METHODS.contains(method)) {
            throw new IllegalArgumentException("Only requests that can ask are calls");
        }
        Labels.required("endpoint", endpoint);
        Labels.required(method.equals(Origin.TOOL_CALL) ? "tool" : "name", name(method, params));
        Labels.checked("subject", subject);
        Labels.checked("conversation", conversation);
        Labels.checked("reference", reference);
        Labels.checked("traceId", traceId);
        Labels.checked("Idempotency-Key", idempotencyKey);
        if (inputTimeout.toSeconds() < 1 || inputTimeout.compareTo(MAX_INPUT_TIMEOUT) > 0) {
            throw Problem.badRequest("`inputTimeoutSeconds` must be 1 to " + MAX_INPUT_TIMEOUT.toSeconds() + ".");
        }
    }

    public static ObjectNode toolParams(String tool, @Nullable JsonNode arguments) {
        boolean none = arguments == null || arguments.isNull();
        if (arguments != null && !none && !arguments.isObject()) {
            throw Problem
                    .badRequest("`arguments` must be a JSON object. If a model gave them as text, parse it first.");
        }
        return Json.object().put("name", tool).set("arguments", none ? Json.object() : arguments);
    }

    /** The arguments are counted, sent and, if the call pauses, sealed. */
    ObjectNode paramsToSend() {
        ObjectNode copy = Json.object().setAll(params);
        params.optional("arguments").ifPresent(arguments -> copy.set("arguments", Json.encodedOnce(arguments)));
        return copy;
    }

    String name() {
        return requireNonNull(name(method, params));
    }

    /** A resource's URI is content, so such a call goes by its method. */
    private static @Nullable String name(String method, ObjectNode params) {
        return method.equals(RESOURCE_READ) ? method : params.path("name").stringValue(null);
    }

    @Override
    public String toString() {
        return "NewCall[" + endpoint + "]";
    }
}
