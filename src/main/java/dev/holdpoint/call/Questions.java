package dev.holdpoint.call;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.connector.Ask;
import dev.holdpoint.form.Form;
import dev.holdpoint.protocol.Json;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Words each ask as a question. */
final class Questions {

    private Questions() {}

    /** Throws {@code MalformedSchema} if a form cannot be shown. */
    static List<Question> of(List<Ask> asks) {
        return asks.stream().map(Questions::of).toList();
    }

    private static Question of(Ask ask) {
        return switch (ask) {
            case Ask.Form form -> new Question.Form(form.key(), form.message(), form.schema(),
                    Form.read(form.schema()).fields());
            case Ask.Url link -> new Question.Url(link.key(), link.message(), link.url().toString(),
                    requireNonNullElse(link.url().getHost(), link.url().getAuthority()),
                    link.acceptOnOpen() ? "opened" : "finished");
            case Ask.Sampling sampling -> new Question.Sampling(sampling.key(), sampling.params());
            case Ask.Roots roots -> new Question.Roots(roots.key(), roots.params());
        };
    }

    static Question approval(Origin origin, ObjectNode params, @Nullable JsonNode definition) {
        JsonNode tool = requireNonNullElse(definition, Json.object());
        return new Question.Approval("approval", "Allow " + origin.tool() + " to run on " + origin.endpoint() + "?",
                requireNonNullElse(params.get("arguments"), Json.object()),
                tool.path("description").stringValue(null), tool.get("annotations"));
    }

    static boolean describes(Question question, JsonNode definition) {
        return question instanceof Question.Approval shown
                && Objects.equals(shown.description(), definition.path("description").stringValue(null))
                && Objects.equals(shown.annotations(), definition.get("annotations"));
    }

    static Question authorization(Origin origin, String url) {
        return new Question.Authorization("authorization",
                "Sign in to " + origin.endpoint() + " (" + origin.serverHost() + ") to go on.", url);
    }
}
