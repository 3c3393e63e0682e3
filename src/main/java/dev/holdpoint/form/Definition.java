package dev.holdpoint.form;

import java.math.BigDecimal;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * A schema together with those that it stands for through {@code $ref}, {@code allOf} or being optional. The outermost
 * that has a keyword decides it.
 */
record Definition(List<JsonNode> layers) {

    private static final int MAX_LAYERS = 16;
    private static final int MAX_REFERENCE_LENGTH = 1024;

    static Definition of(JsonNode schema, JsonNode root) {
        var layers = new ArrayList<JsonNode>();
        collect(schema, root, layers);
        return new Definition(layers);
    }

    private static void collect(JsonNode schema, JsonNode root, List<JsonNode> layers) {
        if (!schema.isObject() && !(schema.isBoolean() && schema.booleanValue())) {
            throw new MalformedSchema("is not described by a schema object");
        }
        if (layers.size() == MAX_LAYERS) {
            throw new MalformedSchema("refers to itself, or through more than " + MAX_LAYERS + " other schemas");
        }
        layers.add(schema);
        if (schema.has("$ref")) {
            collect(referent(schema.path("$ref"), root), root, layers);
        }
        schema.path("allOf").forEach(part -> collect(part, root, layers));
        JsonNode branches = branches(schema);
        if (branches.size() <= 2) {
            List<JsonNode> real = branches.valueStream().filter(branch -> !isNull(branch)).toList();
            if (real.size() == 1 && !real.getFirst().has("const")) {
                collect(real.getFirst(), root, layers);
            }
        }
    }

    private static JsonNode referent(JsonNode reference, JsonNode root) {
        String text = reference.stringValue("");
        if (!text.startsWith("#") || text.length() > MAX_REFERENCE_LENGTH) {
            throw new MalformedSchema("has a $ref to outside the schema, which is never fetched");
        }
        JsonNode referent;
        try {
            referent = root.at(text.contains("%") ? URI.create(text).getFragment() : text.substring(1));
        } catch (IllegalArgumentException _) {
            referent = MissingNode.getInstance();
        }
        if (referent.isMissingNode()) {
            throw new MalformedSchema("has a $ref that points at nothing");
        }
        return referent;
    }

    private static JsonNode branches(JsonNode schema) {
        return schema.has("oneOf") ? schema.path("oneOf") : schema.path("anyOf");
    }

    /** Zod writes "left out" as {@code {"not": {}}}. */
    static boolean isNull(JsonNode branch) {
        return branch.path("type").stringValue("").equals("null") || branch.path("const").isNull()
                || (branch.size() == 1 && branch.has("not"));
    }

    /** The branches of a union that is more than one schema made optional. */
    JsonNode alternatives() {
        return branches(layers.getLast());
    }

    Definition narrowedTo(Definition branch) {
        var both = new ArrayList<>(layers);
        both.addAll(branch.layers);
        return new Definition(both);
    }

    JsonNode get(String keyword) {
        for (JsonNode layer : layers) {
            if (layer.hasNonNull(keyword)) {
                return layer.get(keyword);
            }
        }
        return MissingNode.getInstance();
    }

    @Nullable
    String text(String keyword) {
        return get(keyword).stringValueOpt().filter(text -> !text.isEmpty()).orElse(null);
    }

    @Nullable
    BigDecimal number(String keyword) {
        return Numbers.of(get(keyword));
    }

    @Nullable
    Integer count(String keyword) {
        BigDecimal number = number(keyword);
        return number == null ? null : (int) Math.clamp(number.doubleValue(), 0, Integer.MAX_VALUE);
    }
}
