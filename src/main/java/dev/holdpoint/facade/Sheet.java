package dev.holdpoint.facade;

import dev.holdpoint.call.Question;
import dev.holdpoint.form.Field;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Revision;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One or more forms as the one schema that a client is shown. A schema that the client's revision can read passes
 * unchanged. Any other is written anew from its fields, and the values are turned back. Pure.
 */
final class Sheet {

    private static final Set<String> PRIMITIVES = Set.of("string", "number", "integer", "boolean");
    private static final Set<String> FORMATS = Set.of("email", "uri", "date", "date-time");

    private final List<Question.Form> forms;
    /** Whether the revision has multiple choice, titled options and defaults on every type. */
    private final boolean rich;
    private final boolean verbatim;

    private Sheet(List<Question.Form> forms, boolean rich) {
        this.forms = forms;
        this.rich = rich;
        JsonNode schema = forms.getFirst().schema();
        verbatim = forms.size() == 1 && schema.path("type").asString("").equals("object")
                && schema.path("properties").isObject()
                && schema.path("properties").valueStream().allMatch(this::isStandard);
    }

    static Sheet of(List<Question.Form> forms, Revision revision) {
        return new Sheet(forms, revision.compareTo(Revision.V2025_11_25) >= 0);
    }

    static ObjectNode empty() {
        ObjectNode schema = Json.object().put("type", "object");
        schema.putObject("properties");
        return schema;
    }

    boolean isVerbatim() {
        return verbatim;
    }

    JsonNode schema() {
        if (verbatim) {
            return forms.getFirst().schema();
        }
        ObjectNode schema = empty();
        for (Question.Form form : forms) {
            for (Field field : form.fields()) {
                Input input = inputFor(form, field);
                schema.withObjectProperty("properties").setAll(input.properties());
                if (input.isRequired()) {
                    schema.withArrayProperty("required").add(input.name());
                }
            }
        }
        return schema;
    }

    @Nullable
    JsonNode valuesOf(Question.Form form, @Nullable JsonNode content) {
        if (verbatim || content == null || !content.isObject()) {
            return content;
        }
        ObjectNode values = Json.object();
        form.fields().forEach(
                field -> inputFor(form, field).valueIn(content).ifPresent(value -> values.set(field.name(), value)));
        return values;
    }

    static boolean isKnownFormat(@Nullable String format) {
        return format != null && FORMATS.contains(format);
    }

    private Input inputFor(Question.Form form, Field field) {
        String name = forms.size() == 1 ? field.name() : (forms.indexOf(form) + 1) + "." + field.name();
        return new Input(name, field, rich);
    }

    /** SDKs check an ask against the specification's few shapes, and refuse what a schema generator adds. */
    private boolean isStandard(JsonNode property) {
        String type = property.path("type").asString("");
        if (type.equals("array")) {
            JsonNode items = property.path("items");
            return rich && !property.path("default").isNull()
                    && (items.has("anyOf") ? areTitled(items.get("anyOf")) : isStandard(items) && items.has("enum"));
        }
        return PRIMITIVES.contains(type) && !property.has("anyOf") && !property.has("$ref")
                && (!property.has("format") || isKnownFormat(property.path("format").asString("")))
                && (!property.has("enum") || (type.equals("string")
                        && property.path("enum").valueStream().allMatch(JsonNode::isString)))
                && (!property.has("oneOf") || (rich && areTitled(property.get("oneOf"))))
                && (!property.has("default")
                        || (!property.get("default").isNull() && (rich || type.equals("boolean"))));
    }

    private static boolean areTitled(JsonNode options) {
        return options.valueStream()
                .allMatch(option -> option.path("const").isString() && option.path("title").isString());
    }
}
