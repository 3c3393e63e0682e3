package dev.holdpoint.connector;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A request that may act or ask.
 *
 * @param method {@code tools/call}, {@code prompts/get} or {@code resources/read}
 * @param params never changed here; the caller's own {@code _meta} passes through
 * @param definition the tool's, as the server listed it
 * @param traceId 32 hex digits
 * @param inputTimeout how long a person may take, which a task must outlive
 */
public record Invocation(String method, ObjectNode params, @Nullable JsonNode definition, String traceId,
        Duration inputTimeout) {

    @Override
    public String toString() {
        return "Invocation[" + method + "]";
    }
}
