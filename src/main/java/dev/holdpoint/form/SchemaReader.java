package dev.holdpoint.form;

import dev.holdpoint.form.Field.Option;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads the fields of one schema. MCP allows a small part of JSON Schema; real SDKs emit a larger one. */
final class SchemaReader {

    private static final int MAX_FIELDS = 1000;
    private static final int MAX_NAME_LENGTH = 256;

    /** Counted as shown, since references let a small schema repeat a long list or text in every field. */
    private static final int MAX_OPTIONS = 50_000;
    private static final int MAX_TEXT = 4 << 20;

    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i)pass(word|wd|phrase|code)|secret(?!ar)|(api|private).?key|(access|auth|api|bearer|refresh).?token"
                    + "|card.?number|^(token|pin|cvv|cvc|ssn)$");

    private final JsonNode root;
    private int optionCount;
    private long textLength;

    SchemaReader(JsonNode root) {
        this.root = root;
    }

    List<Field> fields() {
        Definition form = objectSchema();
        JsonNode properties = form.get("properties");
        if (properties.size() > MAX_FIELDS) {
            throw new MalformedSchema("The form has more than " + MAX_FIELDS + " fields.");
        }
        Set<String> required = form.get("required").valueStream().filter(JsonNode::isString).map(JsonNode::stringValue)
                .collect(Collectors.toSet());
        if (!properties.propertyNames().containsAll(required)) {
            throw new MalformedSchema("The form requires a field that its properties do not describe.");
        }
        var fields = new ArrayList<Field>();
        for (Map.Entry<String, JsonNode> property : properties.properties()) {
            String name = property.getKey();
            if (name.length() > MAX_NAME_LENGTH) {
                throw new MalformedSchema("A field's name is longer than " + MAX_NAME_LENGTH + " characters.");
            }
            try {
                Field field = field(name, Definition.of(property.getValue(), root), required.contains(name));
                if (field != null) {
                    fields.add(field);
                }
            } catch (MalformedSchema e) {
                throw new MalformedSchema("The field \"" + name + "\" " + e.getMessage() + ".");
            }
        }
        return List.copyOf(fields);
    }

    private Definition objectSchema() {
        try {
            Definition form = Definition.of(root, root);
            JsonNode properties = form.get("properties");
            if (!root.isObject() || !typeName(form, "object").equals("object")
                    || !(properties.isObject() || properties.isMissingNode())) {
                throw new MalformedSchema("is not a schema of type \"object\" with its fields under \"properties\"");
            }
            return form;
        } catch (MalformedSchema e) {
            throw new MalformedSchema("The form " + e.getMessage() + ".");
        }
    }

    /** Null for an optional field that no form can show: the rest can still be answered. */
    private @Nullable Field field(String name, Definition declared, boolean required) {
        List<Option> options = options(declared);
        Definition schema = options == null ? firstAlternative(declared) : declared;
        Field.Type type = options == null ? type(schema) : Field.Type.SELECT;
        if (type == Field.Type.MULTISELECT && schema.get("items").isObject()) {
            Definition items = Definition.of(schema.get("items"), root);
            options = options(items);
            type = options != null || type(firstAlternative(items)) == Field.Type.STRING ? type : null;
        }
        if (type != null && (options == null || !options.isEmpty())) {
            Field field = describe(name, schema, type, required, options);
            JsonNode preset = field.defaultValue();
            return preset == null || ValueCheck.quick().of(field, preset) instanceof ValueCheck.Fit
                    ? field
                    : field.withoutDefault();
        }
        if (required) {
            throw new MalformedSchema("is required, but is not a string, number, boolean, choice or list of strings");
        }
        return null;
    }

    private Field describe(String name, Definition schema, Field.Type type, boolean required,
            @Nullable List<Option> options) {
        String title = shown(schema.text("title"));
        String format = shown(schema.text("format"));
        BigDecimal step = schema.number("multipleOf");
        boolean sensitive = type == Field.Type.STRING && ("password".equals(format)
                || schema.get("writeOnly").booleanValue(false) || SECRET_NAME.matcher(name).find());
        return new Field(name, type, title == null ? name : title, required, shown(schema.text("description")),
                preset(schema.get("default")), format, schema.number("minimum"), schema.number("maximum"),
                schema.number("exclusiveMinimum"), schema.number("exclusiveMaximum"),
                step != null && step.signum() > 0 ? step : null, schema.count("minLength"), schema.count("maxLength"),
                schema.count("minItems"), schema.count("maxItems"), shown(schema.text("pattern")), options,
                sensitive ? Boolean.TRUE : null);
    }

    private @Nullable JsonNode preset(JsonNode value) {
        if (value.isMissingNode()) {
            return null;
        }
        count(value.size());
        shown(value.asString(""));
        value.forEach(item -> shown(item.asString("")));
        return value;
    }

    private static Field.@Nullable Type type(Definition schema) {
        return switch (typeName(schema, schema.get("properties").isObject() ? "object" : "string")) {
            case "string" -> Field.Type.STRING;
            case "number" -> Field.Type.NUMBER;
            case "integer" -> Field.Type.INTEGER;
            case "boolean" -> Field.Type.BOOLEAN;
            case "array" -> Field.Type.MULTISELECT;
            default -> null;
        };
    }

    private static String typeName(Definition schema, String ifAbsent) {
        JsonNode type = schema.get("type");
        if (type.isArray()) {
            return type.valueStream().limit(2).map(name -> name.stringValue("")).filter(name -> !name.equals("null"))
                    .findFirst().orElse("null");
        }
        return type.isMissingNode() ? ifAbsent : type.stringValue("");
    }

    /** A union such as "number or string" is asked for as its first kind, which the server is sure to take. */
    private Definition firstAlternative(Definition schema) {
        return schema.alternatives().valueStream().filter(branch -> !Definition.isNull(branch)).findFirst()
                .map(branch -> schema.narrowedTo(Definition.of(branch, root))).orElse(schema);
    }

    /** Null unless the schema allows only listed values. */
    private @Nullable List<Option> options(Definition schema) {
        List<Option> listed = listed(schema, null);
        if (listed != null || schema.alternatives().isEmpty()) {
            return listed;
        }
        count(schema.alternatives().size());
        var options = new ArrayList<Option>();
        for (JsonNode branch : schema.alternatives()) {
            if (!Definition.isNull(branch)) {
                Definition alternative = Definition.of(branch, root);
                List<Option> own = listed(alternative, alternative.text("title"));
                if (own == null) {
                    return null;
                }
                options.addAll(own);
            }
        }
        return options;
    }

    private @Nullable List<Option> listed(Definition schema, @Nullable String titleOfOnlyValue) {
        JsonNode constant = schema.get("const");
        JsonNode values = schema.get("enum");
        if (constant.isMissingNode() && !values.isArray()) {
            return null;
        }
        count(values.size());
        List<JsonNode> allowed = constant.isMissingNode() ? values.valueStream().toList() : List.of(constant);
        JsonNode titles = schema.get("enumNames");
        var options = new ArrayList<Option>();
        for (int i = 0; i < allowed.size(); i++) {
            JsonNode value = allowed.get(i);
            if (value.isString() || value.isBoolean() || Numbers.of(value) != null) {
                String title = titles.path(i).stringValue(
                        titleOfOnlyValue != null && allowed.size() == 1 ? titleOfOnlyValue : value.asString());
                shown(title);
                shown(value.asString());
                options.add(new Option(value, title));
            }
        }
        return options;
    }

    private void count(int options) {
        optionCount += options;
        if (optionCount > MAX_OPTIONS) {
            throw new MalformedSchema("brings the form to more than " + MAX_OPTIONS + " options");
        }
    }

    private @Nullable String shown(@Nullable String text) {
        textLength += text == null ? 0 : text.length();
        if (textLength > MAX_TEXT) {
            throw new MalformedSchema("brings the form to more than " + MAX_TEXT + " characters of text");
        }
        return text;
    }
}
