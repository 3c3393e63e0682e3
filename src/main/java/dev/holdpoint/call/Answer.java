package dev.holdpoint.call;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An answer to an input request: one {@code action} for the whole of it, or {@code answers} by question key.
 *
 * @param reason for the agent, on a declined approval
 * @param rerun confirms that the tool may run again from the start, if the server has stopped waiting
 */
public record Answer(@Nullable String action, @Nullable JsonNode values, @Nullable Map<String, QuestionAnswer> answers,
        @Nullable String reason, @Nullable Boolean rerun) {

    public record QuestionAnswer(@Nullable String action, @Nullable JsonNode values) {}

    boolean confirmsRerun() {
        return Boolean.TRUE.equals(rerun);
    }

    @Override
    public String toString() {
        return "Answer[]";
    }
}
