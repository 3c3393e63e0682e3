package dev.holdpoint.connector;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The answer to one ask: a form's values or the MCP result of a sampling or roots ask. Not accepted is declined. */
public record Reply(boolean accepted, @Nullable JsonNode values) {

    @Override
    public String toString() {
        return "Reply[" + (accepted ? "accepted" : "declined") + "]";
    }
}
