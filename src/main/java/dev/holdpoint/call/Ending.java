package dev.holdpoint.call;

import dev.holdpoint.connector.Fault;
import dev.holdpoint.protocol.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * How a call ended.
 *
 * @param message the cause and the remedy or, beside a result, what to know about it; null once erased
 * @param remote the server's JSON-RPC error
 */
record Ending(CallStatus status, @Nullable String code, @Nullable String message, @Nullable JsonNode result,
        @Nullable JsonNode remote) {

    static final Ending CANCELLED = of(CallStatus.CANCELLED, "cancelled", "The call was cancelled.");
    static final Ending EXPIRED = of(CallStatus.EXPIRED, "expired",
            "Nobody answered before the deadline. Start the call again to ask again.");
    static final Ending ENDPOINT_CHANGED = failed("endpoint_changed",
            "The endpoint was deleted or its URL changed while the call was open. Start the call again.");

    static Ending of(CallStatus status, String code, String message) {
        return new Ending(status, code, message, null, null);
    }

    static Ending completed(JsonNode result, @Nullable String remark) {
        return new Ending(CallStatus.COMPLETED, null, remark, Json.encodedOnce(result), null);
    }

    static Ending failed(String code, String message) {
        return of(CallStatus.FAILED, code, message);
    }

    static Ending failed(Fault fault) {
        return new Ending(CallStatus.FAILED, fault.code(), fault.message(), null, fault.remote());
    }

    static Ending declined(@Nullable String reason) {
        return of(CallStatus.DENIED, "declined",
                "The user declined." + (reason == null || reason.isBlank() ? "" : " Their reason: " + reason));
    }

    /** The same cause, for a tool that may have run. */
    Ending inDoubt() {
        return new Ending(CallStatus.OUTCOME_UNKNOWN, code, message, null, remote);
    }

    Ending adding(String remark) {
        return new Ending(status, code, message == null ? remark : message + " " + remark, result, remote);
    }
}
