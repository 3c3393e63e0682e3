package dev.holdpoint.responses;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.call.CallStatus;
import dev.holdpoint.call.CallView;
import dev.holdpoint.protocol.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the model wants run, and the items that tell the client what came of it.
 *
 * @param modelCallId the model's own name for the call. Items carry it as {@code call_id}, so that it is replayed
 * @param approvalId the approval request that the client was shown, if any
 */
record Intent(String label, String tool, String arguments, @Nullable String modelCallId, @Nullable String approvalId) {

    static Intent of(JsonNode item) {
        String approvalId = Items.type(item).equals(Items.APPROVAL_REQUEST) ? Items.id(item) : Items.approvalId(item);
        return new Intent(Items.label(item), Items.name(item), Items.arguments(item),
                item.path("call_id").stringValue(null), approvalId.isEmpty() ? null : approvalId);
    }

    boolean asksTheSameAs(Intent other) {
        return label.equals(other.label) && tool.equals(other.tool) && arguments.equals(other.arguments);
    }

    ObjectNode approvalRequest(CallView call) {
        return item(Items.APPROVAL_REQUEST, Items.newId("mcpr", call.id()));
    }

    ObjectNode report(CallView call) {
        ObjectNode item = mcpCall(Items.newId("mcp", call.id()));
        JsonNode result = call.result();
        String notice = requireNonNullElse(call.notice(), "");
        if (!call.status().hasEnded()) {
            return item.put("status", "in_progress").put("output", notice);
        }
        if (call.status() != CallStatus.COMPLETED) {
            JsonNode remote = call.error() == null ? null : call.error().remote();
            return item.set("error", remote == null || !remote.path("code").isIntegralNumber()
                    ? executionError(Results.content(Json.object(), notice))
                    : Json.object().put("type", "mcp_protocol_error")
                            .put("message", remote.path("message").stringValue("") + "\n" + notice)
                            .set("code", remote.path("code")));
        }
        ArrayNode content = Results.content(requireNonNullElse(result, Json.object()), notice);
        return result != null && result.path("isError").booleanValue(false)
                ? item.set("error", executionError(content))
                : item.put("status", "completed").put("output", Results.text(content));
    }

    /** For what never became a call, or whose call is not there to read. */
    ObjectNode failure(String id, String cause) {
        return mcpCall(id).set("error", executionError(Results.content(Json.object(), cause)));
    }

    private ObjectNode mcpCall(String id) {
        return item(Items.CALL, id).put("status", "failed").put("approval_request_id", approvalId).putNull("output")
                .putNull("error");
    }

    private ObjectNode item(String type, String id) {
        return Json.object().put("type", type).put("id", id).put("server_label", label).put("name", tool)
                .put("arguments", arguments).put("call_id", modelCallId);
    }

    private static ObjectNode executionError(ArrayNode content) {
        return Json.object().put("type", "mcp_tool_execution_error").set("content", content);
    }

    @Override
    public String toString() {
        return "Intent[" + label + "]";
    }
}
