package dev.holdpoint.facade;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.api.Problem;
import dev.holdpoint.api.Problems;
import dev.holdpoint.call.CallView;
import dev.holdpoint.call.Question;
import dev.holdpoint.call.RequestView;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.PublicUrl;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Tells a client that its call has not finished, and how to go on. */
@Component
class Unfinished {

    /** The one property of a paused result's structured content. */
    static final String FIELD = "holdpoint";

    private static final int POLL_MILLIS = 1000;

    private final PublicUrl publicUrl;

    Unfinished(PublicUrl publicUrl) {
        this.publicUrl = publicUrl;
    }

    /**
     * Outside continuation mode the result is marked as an error: nothing else keeps a client from checking it against
     * the tool's output schema, or from taking it for a success.
     */
    ObjectNode resultFor(CallView call, Turn turn) {
        RequestView request = call.inputRequest();
        boolean forModel = request != null && Way.of(turn, request) == Way.CONTINUATION;
        ObjectNode about = Json.object().put("callId", call.id().toString()).put("status", call.status().word());
        String text = status(call, turn.access(), forModel);
        if (request != null) {
            about.put("requestId", request.id().toString()).put("link", link(request, turn.access())).put("expiresAt",
                    request.expiresAt().toString());
        }
        if (request != null && forModel) {
            about.put("continuationId", request.id().toString()).set("questions",
                    Json.MAPPER.valueToTree(request.questions().toArray(Question[]::new)));
        }
        text += forModel
                ? " Answer with the tool continue_call and the continuationId "
                        + about.path("continuationId").asString()
                        + "."
                : howToGoOn(call.id());
        if (!turn.callsTool()) {
            throw Refusal.internal(text).with(about);
        }
        ObjectNode result = Results.error(text);
        if (turn.visit().continuations()) {
            JsonNode structured = Json.object().set(FIELD, about.setAll(Results.report(call)));
            result.put("isError", false).set("structuredContent", structured);
            Results.append(result, structured.toString());
        }
        result.putObject(Mcp.META).set(Results.CALL, about);
        return result;
    }

    /** For a request that must leave its call, and can tell nothing of it. A bare error would invite a second call. */
    static ObjectNode interrupted(UUID callId, String cause, Turn turn) {
        ObjectNode about = Json.object().put("callId", callId.toString());
        String text = cause + " The call goes on; do not report it as done." + howToGoOn(callId);
        if (!turn.callsTool()) {
            throw Refusal.internal(text).with(about);
        }
        ObjectNode result = Results.error(text);
        result.putObject(Mcp.META).set(Results.CALL, about);
        return result;
    }

    /** The work's result, or an interruption if it fails through no fault of the client's. */
    static ObjectNode unlessUnreadable(UUID callId, Turn turn, Supplier<ObjectNode> work) {
        try {
            return work.get();
        } catch (DataAccessException | Problem failure) {
            if (Problems.of(failure).status().is4xxClientError()) {
                throw failure;
            }
            return interrupted(callId, "Holdpoint cannot read the call at the moment.", turn);
        }
    }

    /** The task that a call is, without what its status adds. */
    ObjectNode task(CallView call, Access access) {
        ObjectNode task = Json.object().put("taskId", call.id().toString()).put("status", "working")
                .put("createdAt", call.createdAt().toString()).put("lastUpdatedAt", call.updatedAt().toString())
                .putNull("ttlMs").put("pollIntervalMs", POLL_MILLIS);
        return call.status().hasEnded() ? task : task.put("statusMessage", status(call, access, false));
    }

    private static String howToGoOn(UUID callId) {
        return " Use the tool wait_for_call with the callId " + callId
                + " to get the result, or cancel_call to give up."
                + " Do not call the tool again.";
    }

    private String status(CallView call, Access access, boolean forModel) {
        RequestView request = call.inputRequest();
        if (request == null) {
            return requireNonNull(call.notice());
        }
        if (forModel) {
            return "The call is paused, because the server has a question. The tool has not finished; do not report it"
                    + " as done.";
        }
        boolean forPerson = Way.needs(request).stream().anyMatch(Ability::needsPerson);
        return "The call is paused. " + call.notice() + (forPerson
                ? " Tell the user to answer at " + link(request, access) + " before " + request.expiresAt() + "."
                : " The server asks for sampling or roots, which this client does not offer.");
    }

    private String link(RequestView request, Access access) {
        return publicUrl.resolve("/console/instances/" + access.instance() + "/requests/" + request.id());
    }
}
