package dev.holdpoint.responses;

import dev.holdpoint.protocol.Json;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The response object around the output: what was asked for, how it ended and what it used. */
final class Envelope {

    /** The request's fields that a response repeats, each with what it says when the request is silent. */
    private static final JsonNode ECHOED = Json.MAPPER.readTree("""
            {"model": "", "instructions": null, "previous_response_id": null, "store": true, "metadata": {},
             "tools": [], "tool_choice": "auto", "parallel_tool_calls": true, "max_tool_calls": null,
             "max_output_tokens": null, "temperature": null, "top_p": null, "reasoning": null, "truncation": "disabled",
             "text": {"format": {"type": "text"}}, "prompt": null, "prompt_cache_key": null, "safety_identifier": null,
             "service_tier": null, "access_programs": null, "background": false}""");
    private static final JsonNode NO_USAGE = Json.MAPPER.readTree("""
            {"input_tokens": 0, "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
             "output_tokens": 0, "output_tokens_details": {"reasoning_tokens": 0}, "total_tokens": 0}""");

    /** What the model server knows better than the request. */
    private static final List<String> REPORTED = List.of("model", "temperature", "top_p", "reasoning", "service_tier");

    private final ObjectNode json;
    private final ObjectNode usage = (ObjectNode) NO_USAGE.deepCopy();

    Envelope(UUID id, Instant now, JsonNode request) {
        json = Json.object().put("id", Items.newId("resp", id)).put("object", "response")
                .put("created_at", now.getEpochSecond()).put("status", "in_progress").putNull("error")
                .putNull("incomplete_details");
        ECHOED.forEachEntry(
                (field, silent) -> json.set(field, request.hasNonNull(field) ? request.path(field) : silent));
    }

    static ObjectNode around(JsonNode envelope, Iterable<? extends JsonNode> output) {
        ObjectNode response = Items.copy(envelope);
        ArrayNode items = response.putArray("output");
        output.forEach(items::add);
        return response;
    }

    ObjectNode json() {
        return json;
    }

    long outputTokens() {
        return usage.path("output_tokens").longValue(0);
    }

    void count(JsonNode modelResponse) {
        REPORTED.stream().filter(modelResponse::hasNonNull)
                .forEach(field -> json.set(field, modelResponse.path(field)));
        add(usage, modelResponse.path("usage"));
    }

    void complete(Instant now) {
        end("completed").put("completed_at", now.getEpochSecond());
    }

    void leaveIncomplete(String reason) {
        end("incomplete").putObject("incomplete_details").put("reason", reason);
    }

    void fail(ApiError error) {
        end("failed").set("error", error.inResponse());
    }

    void cancel() {
        end("cancelled");
    }

    private ObjectNode end(String status) {
        return json.put("status", status).set("usage", usage);
    }

    private static void add(ObjectNode sum, JsonNode counts) {
        counts.forEachEntry((name, count) -> {
            if (count.isIntegralNumber()) {
                sum.put(name, sum.path(name).longValue(0) + count.longValue(0));
            } else if (count.isObject() && sum.path(name) instanceof ObjectNode details) {
                add(details, count);
            }
        });
    }
}
