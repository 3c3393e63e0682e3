package dev.holdpoint.connector;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Why something did not work.
 *
 * @param message the cause and the remedy, for a model to read; it never quotes the server
 * @param remote the server's JSON-RPC error, unchanged
 */
public record Fault(String code, String message, @Nullable JsonNode remote) {

    /** The server no longer knows a session, task or requestState. */
    public static final String STATE_LOST = "state_lost";

    @Override
    public String toString() {
        return "Fault[" + code + "]";
    }
}
