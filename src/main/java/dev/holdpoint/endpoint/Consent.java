package dev.holdpoint.endpoint;

import dev.holdpoint.api.Texts;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The two rules that bear on a tool: its own, and the endpoint's {@code *}. */
record Consent(@Nullable Effect own, @Nullable Effect wildcard) {

    static final String WILDCARD = "*";

    private static final int MAX_TOOL_NAME = 256;

    static String toolName(String name) {
        return Texts.required("tool", name, MAX_TOOL_NAME);
    }

    Effect effect(@Nullable JsonNode definition) {
        if (own != null) {
            return own;
        }
        if (wildcard == null || (wildcard == Effect.ALLOW && isDestructive(definition))) {
            return Effect.ASK;
        }
        return wildcard;
    }

    private static boolean isDestructive(@Nullable JsonNode definition) {
        return definition != null && definition.path("annotations").path("destructiveHint").asBoolean(false);
    }
}
