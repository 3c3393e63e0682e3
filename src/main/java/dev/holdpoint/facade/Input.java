package dev.holdpoint.facade;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.holdpoint.form.Field;
import dev.holdpoint.protocol.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * One field in the specification's own shapes. Options are always strings there. Before revision 2025-11-25 a multiple
 * choice is a box to tick for each option, and a default is named in the description. Pure.
 */
record Input(String name, Field field, boolean rich) {

    /** By name. */
    ObjectNode properties() {
        ObjectNode properties = Json.object();
        if (isBoxes()) {
            Set<JsonNode> ticked = defaults().collect(toSet());
            for (int at = 0; at < options().size(); at++) {
                Field.Option option = options().get(at);
                properties.putObject(box(at)).put("type", "boolean").put("title", field.title() + ": " + option.title())
                        .put("default", ticked.contains(option.value()));
            }
            return properties;
        }
        ObjectNode property = properties.putObject(name).put("type", "string").put("title", field.title());
        switch (field.type()) {
            case STRING -> property.put("minLength", field.minLength()).put("maxLength", field.maxLength())
                    .put("format", Sheet.isKnownFormat(field.format()) ? field.format() : null);
            case NUMBER, INTEGER, BOOLEAN ->
                property.put("type", field.type().id()).put("minimum", field.minimum()).put("maximum", field.maximum());
            case SELECT -> addOptions(property, "oneOf");
            case MULTISELECT -> {
                if (!isTypedList()) {
                    property.put("type", "array").put("minItems", field.minItems()).put("maxItems", field.maxItems());
                    addOptions(property.putObject("items"), "anyOf");
                }
            }
        }
        describe(property);
        property.removeNulls();
        return properties;
    }

    /** The engine fills in a default that the client could not be shown. */
    boolean isRequired() {
        return field.required() && !isBoxes() && (field.defaultValue() == null || showsDefault());
    }

    /** The value as the server spells it. One that fits no option is left as it is, for the engine to refuse. */
    Optional<JsonNode> valueIn(JsonNode content) {
        ArrayNode chosen = Json.MAPPER.createArrayNode();
        if (isBoxes()) {
            IntStream.range(0, options().size()).filter(at -> content.path(box(at)).asBoolean(false))
                    .forEach(at -> chosen.add(options().get(at).value()));
            boolean leftOut = IntStream.range(0, options().size()).noneMatch(at -> content.hasNonNull(box(at)));
            boolean noChoice = chosen.isEmpty() && !field.required() && field.defaultValue() == null;
            return leftOut || noChoice ? Optional.empty() : Optional.of(chosen);
        }
        return Optional.ofNullable(content.get(name)).map(value -> {
            if (isTypedList() && value.isString()) {
                Arrays.stream(value.asString().split(",", -1)).map(String::strip).filter(item -> !item.isEmpty())
                        .forEach(chosen::add);
                return chosen;
            }
            Map<String, JsonNode> bySpelling = options().stream().map(Field.Option::value)
                    .collect(toMap(Input::spelled, option -> option, (first, _) -> first));
            UnaryOperator<JsonNode> optionFor = given -> bySpelling.getOrDefault(spelled(given), given);
            return value.isArray()
                    ? chosen.addAll(value.valueStream().map(optionFor).toList())
                    : optionFor.apply(value);
        });
    }

    private void addOptions(ObjectNode schema, String titledKeyword) {
        for (Field.Option option : options()) {
            if (rich) {
                schema.withArrayProperty(titledKeyword).addObject().put("const", spelled(option.value())).put("title",
                        option.title());
            } else {
                schema.withArrayProperty("enum").add(spelled(option.value()));
                schema.withArrayProperty("enumNames").add(option.title());
            }
        }
    }

    private void describe(ObjectNode property) {
        JsonNode fallback = field.defaultValue();
        var description = new StringBuilder(requireNonNullElse(field.description(), ""));
        if (isTypedList()) {
            description.append(" Separate the items with commas.");
        }
        if (fallback != null && !showsDefault()) {
            description.append(" If left out: ").append(defaults().map(Input::spelled).collect(joining(", ")));
        } else if (fallback != null && field.type() == Field.Type.MULTISELECT) {
            defaults().map(Input::spelled).forEach(property.putArray("default")::add);
        } else if (fallback != null) {
            property.set("default", options().isEmpty() ? fallback : StringNode.valueOf(spelled(fallback)));
        }
        if (!description.isEmpty()) {
            property.put("description", description.toString().strip());
        }
    }

    private boolean showsDefault() {
        return (rich && !isTypedList()) || field.type() == Field.Type.BOOLEAN;
    }

    private Stream<JsonNode> defaults() {
        JsonNode fallback = field.defaultValue();
        return fallback != null && fallback.isArray() ? fallback.valueStream() : Stream.ofNullable(fallback);
    }

    private static String spelled(JsonNode value) {
        return value.isString() ? value.asString() : value.toString();
    }

    private List<Field.Option> options() {
        return requireNonNullElse(field.options(), List.of());
    }

    private boolean isBoxes() {
        return field.type() == Field.Type.MULTISELECT && !rich && !isTypedList();
    }

    /** A list of any strings, which no revision has. */
    private boolean isTypedList() {
        return field.type() == Field.Type.MULTISELECT && field.options() == null;
    }

    private String box(int at) {
        return name + "[" + (at + 1) + "]";
    }
}
