package dev.holdpoint.form;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** What a server asks a person to fill in. */
public final class Form {

    private static final int MAX_UNKNOWN_REPORTED = 20;

    private final List<Field> fields;

    private Form(List<Field> fields) {
        this.fields = fields;
    }

    /** Throws {@link MalformedSchema} if no answer could be given. */
    public static Form read(JsonNode schema) {
        return new Form(new SchemaReader(schema).fields());
    }

    public List<Field> fields() {
        return fields;
    }

    /** A value of null counts as left out. */
    public Verdict check(@Nullable JsonNode values) {
        JsonNode given = values == null || values.isNull() ? MissingNode.getInstance() : values;
        if (!given.isObject() && !given.isMissingNode()) {
            return new Verdict.Invalid(
                    List.of(new FieldError("values", "Send an object with a value for each field.")));
        }
        ObjectNode content = JsonNodeFactory.instance.objectNode();
        var errors = new ArrayList<FieldError>();
        var check = ValueCheck.thorough();
        for (Field field : fields) {
            JsonNode value = given.hasNonNull(field.name()) ? given.get(field.name()) : defaultOf(field, check);
            if (value != null) {
                switch (check.of(field, value)) {
                    case ValueCheck.Fit(JsonNode sent) -> content.set(field.name(), sent);
                    case ValueCheck.Unfit(String why) -> errors.add(new FieldError(field.name(), why));
                }
            } else if (field.required()) {
                errors.add(new FieldError(field.name(), "This field is required."));
            }
        }
        errors.addAll(unknownFields(given));
        return errors.isEmpty() ? new Verdict.Valid(content) : new Verdict.Invalid(List.copyOf(errors));
    }

    /** A server would refuse a default that breaks its own rules, so that one is not sent. */
    private static @Nullable JsonNode defaultOf(Field field, ValueCheck check) {
        JsonNode value = field.defaultValue();
        return value != null && check.of(field, value) instanceof ValueCheck.Fit ? value : null;
    }

    private List<FieldError> unknownFields(JsonNode given) {
        Set<String> known = fields.stream().map(Field::name).collect(Collectors.toSet());
        return given.propertyNames().stream().filter(name -> !known.contains(name)).limit(MAX_UNKNOWN_REPORTED)
                .map(name -> new FieldError(name, "The form has no such field. Check the name, or leave it out."))
                .toList();
    }
}
