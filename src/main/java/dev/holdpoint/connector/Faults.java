package dev.holdpoint.connector;

import dev.holdpoint.egress.EgressFailure;
import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Message;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What is said when something does not work. A message never quotes the server: its words are in {@code remote}. */
final class Faults {

    private static final String PIN = "the endpoint's protocolVersion (or the tool's entry in toolProtocolVersions)";
    private static final String CONNECTION_LOST = "connection_lost";
    private static final String UNREACHABLE = "unreachable";
    private static final String TIMEOUT = "timeout";
    private static final String UNSUPPORTED_PROTOCOL = "unsupported_protocol";

    static final Fault CANCELLED = fault("cancelled", "The call was cancelled, and the server was told.");
    static final Fault NO_RESPONSE = fault(CONNECTION_LOST,
            "The server ended its response without a result. Look at the server's log, and at any proxy before it.");
    static final Fault ASK_AS_BODY = malformedAsk("it came as the whole JSON body, so no result could follow."
            + " A server that asks must respond with an event stream");
    static final Fault ASK_ON_MODERN_STREAM = fault(UNSUPPORTED_PROTOCOL,
            "The server sent a request of its own, which revision 2026-07-28 forbids. Set " + PIN + " to 2025-11-25.");
    static final Fault NOT_REPLAYED = fault(CONNECTION_LOST,
            "The stream that would carry the result is gone, and the server does not replay it.");
    static final Fault STOPPED_WAITING = fault("stopped_waiting", "The server has stopped waiting for this answer.");
    static final Fault TASK_CANCELLED = fault("task_cancelled", "The task was cancelled at the server.");

    private Faults() {}

    static Fault of(EgressFailure failure) {
        return failure.kind() == EgressFailure.Kind.TIMEOUT
                ? timeout(false)
                : fault(failure.code(), String.valueOf(failure.getMessage()));
    }

    static boolean isNetwork(Fault fault) {
        return Set.of(CONNECTION_LOST, UNREACHABLE, TIMEOUT).contains(fault.code());
    }

    static boolean isTimeout(Fault fault) {
        return fault.code().equals(TIMEOUT);
    }

    static Fault timeout(boolean mayBeUnableToAsk) {
        String cause = "The server did not finish within the endpoint's timeoutSeconds. Raise that if it needs longer.";
        return fault(TIMEOUT, mayBeUnableToAsk
                ? cause + " It may be waiting on a question: a server in JSON-response or stateless mode"
                        + " cannot deliver one or take its answer, so turn that mode off."
                : cause);
    }

    static Fault unreachable(Fault cause) {
        return new Fault(UNREACHABLE, cause.message(), cause.remote());
    }

    static Fault resultLost(Fault cause) {
        return new Fault(CONNECTION_LOST, "The call's result could not be fetched. " + cause.message(), cause.remote());
    }

    static Fault forgotten(String what, Message.@Nullable Failure error) {
        return new Fault(Fault.STATE_LOST, "The server no longer knows this call's " + what
                + ". It has expired, or the server was restarted.", remoteOf(error));
    }

    static Fault http(int status, Message.@Nullable Failure error) {
        String remedy = switch (status) {
            case 301, 302, 303, 307, 308 -> "Redirects are not followed: register the URL that it points to,"
                    + " which often differs only by a trailing slash.";
            case 401, 403 -> "Check the endpoint's credential and what it is permitted to do.";
            case 404, 405 -> "Check that the URL is the server's Streamable HTTP endpoint, which often ends in /mcp."
                    + " The older HTTP+SSE transport is not supported.";
            case 413 -> "The request is larger than the server takes.";
            case 429 -> "It is limiting requests; try again later.";
            default -> "Look at the server's log, and at any proxy before it.";
        };
        return new Fault("http_error", "The server answered HTTP " + status + ". " + remedy, remoteOf(error));
    }

    static Fault remote(Message.Failure error) {
        return remote(error, switch (error.code()) {
            case ErrorCodes.MISSING_CAPABILITY ->
                "It needs a capability that is off. Add sampling or roots to the endpoint's enable list.";
            case ErrorCodes.HEADER_MISMATCH -> "The tool's definition may have changed; call it again.";
            case ErrorCodes.URL_ELICITATION_REQUIRED -> "It wants a link to be opened first.";
            default -> "Its own words are in error.remote.";
        });
    }

    static Fault needsLegacy(Message.Failure error) {
        return remote(error,
                "The tool asks in a way that revision 2026-07-28 does not have. Set " + PIN + " to 2025-11-25.");
    }

    static Fault unsupportedProtocol(String cause, Message.@Nullable Failure error) {
        return new Fault(UNSUPPORTED_PROTOCOL, cause + " Holdpoint speaks 2025-03-26, 2025-06-18, 2025-11-25 and"
                + " 2026-07-28. Set " + PIN + " to one that the server has, or to auto.", remoteOf(error));
    }

    static Fault malformedResponse(String what) {
        return fault("malformed_response",
                "The server sent " + what + ". Look at its log and, if no call works, check that the URL is for MCP.");
    }

    static Fault malformedAsk(String why) {
        return fault("malformed_input_request",
                "The server's request for input cannot be used: " + why + ". This must be fixed in the server.");
    }

    static Fault notEnabled(String capability) {
        return fault("capability_disabled",
                "The server asked for " + capability + ", which is off. Add it to the endpoint's enable list.");
    }

    static Fault stalled(int rounds) {
        return fault("too_many_rounds", "The server asked " + rounds + " times to be called again, without a question"
                + " or a result. Work that takes so long should be a task.");
    }

    private static Fault remote(Message.Failure error, String remedy) {
        return new Fault("remote_error", "The server answered with error " + error.code() + ". " + remedy,
                error.error());
    }

    private static @Nullable JsonNode remoteOf(Message.@Nullable Failure error) {
        return error == null ? null : error.error();
    }

    private static Fault fault(String code, String message) {
        return new Fault(code, message, null);
    }
}
