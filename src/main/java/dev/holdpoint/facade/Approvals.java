package dev.holdpoint.facade;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.call.Question;
import dev.holdpoint.call.RequestView;
import dev.holdpoint.protocol.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** An approval as an ordinary form. Accepting it approves the call. Pure. */
final class Approvals {

    private static final String REMEMBER = "remember";
    private static final String NO = "no";

    private Approvals() {}

    /** The arguments are shown whole, because they are what is approved. */
    static String message(Question.Approval approval) {
        JsonNode hints = requireNonNullElse(approval.annotations(), Json.object());
        return approval.message()
                + (hints.path("destructiveHint").asBoolean(false) ? " The server marks it as destructive." : "")
                + "\n\nArguments: " + approval.arguments().toPrettyString();
    }

    static ObjectNode schema(RequestView request) {
        ObjectNode schema = Sheet.empty();
        if (request.subject() != null) {
            ObjectNode remember = schema.withObjectProperty("properties").putObject(REMEMBER).put("type", "string")
                    .put("title", "Remember this approval");
            ArrayNode values = remember.putArray("enum").add(NO);
            ArrayNode titles = remember.putArray("enumNames").add("No, only this call");
            if (request.conversation() != null) {
                values.add("conversation");
                titles.add("In this conversation");
            }
            values.add("always");
            titles.add("Always");
        }
        return schema;
    }

    static @Nullable JsonNode values(JsonNode content) {
        String remember = content.path(REMEMBER).asString("");
        return remember.isEmpty() || remember.equals(NO) ? null : Json.object().put(REMEMBER, remember);
    }
}
