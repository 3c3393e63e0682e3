package dev.holdpoint.facade;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.call.CallView;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What a client gets for a call that has ended. */
final class Results {

    static final String CALL = "dev.holdpoint/call";

    private Results() {}

    /** Throws a {@link Refusal} for what the protocol counts as an error. */
    static ObjectNode of(CallView call, Turn turn) {
        ObjectNode result = call.result() == null ? withoutResult(call, turn) : fromServer(call, call.result(), turn);
        ObjectNode about = result.withObjectProperty(Mcp.META).putObject(CALL).put("callId", call.id().toString())
                .put("status", call.status().word());
        if (turn.callsTool() && turn.visit().continuations() && (call.progress() != null || call.logs() != null)) {
            about.setAll(report(call));
            append(result, "The server also sent: " + report(call));
        }
        return result;
    }

    static ObjectNode text(String text) {
        return append(Json.object(), text);
    }

    static ObjectNode error(String text) {
        return text(text).put("isError", true);
    }

    /** The call's progress and log messages. */
    static ObjectNode report(CallView call) {
        ObjectNode report = Json.object();
        if (call.progress() != null) {
            report.set("progress", call.progress());
        }
        if (call.logs() != null) {
            report.putArray("logs").addAll(call.logs());
        }
        return report;
    }

    /** Makes a new array, since the server's may be shared. */
    static ObjectNode append(ObjectNode result, String text) {
        ArrayNode content = result.arrayNode().addAll(result.path("content").valueStream().toList());
        content.addObject().put("type", "text").put("text", text);
        return result.set("content", content);
    }

    private static ObjectNode fromServer(CallView call, JsonNode given, Turn turn) {
        ObjectNode result = Envelope.copyOf(given);
        if (!turn.callsTool()) {
            return result;
        }
        if (!result.has("content") && (result.has("messages") || result.has("contents"))) {
            // A prompt or a resource, for which wait_for_call has waited.
            return text(given.toString());
        }
        if (turn.client().isLegacy() && result.has("structuredContent")
                && !result.path("structuredContent").isObject()) {
            // Only revision 2026-07-28 allows that.
            String structured = result.remove("structuredContent").toString();
            if (result.path("content").isEmpty()) {
                append(result, structured);
            }
        }
        return call.notice() == null ? result : append(result, call.notice());
    }

    private static ObjectNode withoutResult(CallView call, Turn turn) {
        CallView.CallError error = call.error();
        if (error != null && error.code().equals("unknown_tool")) {
            if (call.tool().equals(ToolListing.SIGN_IN)) {
                return text("The user is signed in to " + call.endpoint() + ". List the tools again to use them.");
            }
            throw Refusal.invalidParams(error.message());
        }
        if (error != null && error.code().equals("remote_error")) {
            Refusal.passingOn(error.remote(), turn.client()).ifPresent(refusal -> {
                throw refusal;
            });
        }
        String notice = requireNonNullElse(call.notice(), "The call ended without a result.");
        if (!turn.callsTool()) {
            throw Refusal.internal(notice);
        }
        return error(notice);
    }
}
