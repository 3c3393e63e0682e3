package dev.holdpoint.form;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One input of a form, in the same shape however the server's SDK spelled it. Bounds keep their JSON Schema names.
 *
 * @param options absent on a multiselect that takes any strings
 * @param sensitive true if it seems to ask for a secret, which MCP forbids in a form; otherwise absent
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Field(String name, Type type, String title, boolean required, @Nullable String description,
        @JsonProperty("default") @Nullable JsonNode defaultValue, @Nullable String format, @Nullable BigDecimal minimum,
        @Nullable BigDecimal maximum, @Nullable BigDecimal exclusiveMinimum, @Nullable BigDecimal exclusiveMaximum,
        @Nullable BigDecimal multipleOf, @Nullable Integer minLength, @Nullable Integer maxLength,
        @Nullable Integer minItems, @Nullable Integer maxItems, @Nullable String pattern,
        @Nullable List<Option> options, @Nullable Boolean sensitive) {

    public enum Type {
        STRING, NUMBER, INTEGER, BOOLEAN, SELECT, MULTISELECT;

        @JsonValue
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Option(JsonNode value, String title) {}

    Field withoutDefault() {
        return new Field(name, type, title, required, description, null, format, minimum, maximum, exclusiveMinimum,
                exclusiveMaximum, multipleOf, minLength, maxLength, minItems, maxItems, pattern, options, sensitive);
    }

    /** Titles and options are content, which no log line may hold. */
    @Override
    public String toString() {
        return name + ": " + type.id();
    }
}
