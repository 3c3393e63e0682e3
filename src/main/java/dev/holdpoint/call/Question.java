package dev.holdpoint.call;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.holdpoint.form.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One thing that a paused call needs. A server asks the first four kinds, and Holdpoint the last two. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonInclude(JsonInclude.Include.NON_NULL)
public sealed interface Question {

    String key();

    @JsonTypeName("form")
    record Form(String key, String message, JsonNode schema, List<Field> fields) implements Question {}

    /** A link, to be accepted once it is {@code opened} or once the person has {@code finished} there. */
    @JsonTypeName("url")
    record Url(String key, String message, String url, String host, String acceptOn) implements Question {}

    @JsonTypeName("sampling")
    record Sampling(String key, JsonNode params) implements Question {}

    @JsonTypeName("roots")
    record Roots(String key, JsonNode params) implements Question {}

    @JsonTypeName("approval")
    record Approval(String key, String message, JsonNode arguments, @Nullable String description,
            @Nullable JsonNode annotations) implements Question {}

    @JsonTypeName("authorization")
    record Authorization(String key, String message, String url) implements Question {}
}
