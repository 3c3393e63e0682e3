package dev.holdpoint.connector;

import dev.holdpoint.protocol.HeaderValues;
import dev.holdpoint.protocol.Mcp;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The arguments that a tool's schema marks with {@code x-mcp-header}, to be mirrored into request headers. */
public final class ToolHeaders {

    private static final String MARK = "x-mcp-header";
    private static final Pattern TOKEN = Pattern.compile("[!#$%&'*+.^_`|~0-9A-Za-z-]+");
    private static final Set<String> TYPES = Set.of("string", "integer", "boolean");
    /** Keywords whose value is data, in which the mark is just a name. */
    private static final Set<String> DATA = Set.of("const", "default", "enum", "examples");
    /** Keywords whose value maps names to schemas. */
    private static final Set<String> NAMED = Set.of("properties", "patternProperties", "dependentSchemas", "$defs",
            "definitions");
    /** A safe integer of JavaScript has at most this many digits. */
    private static final int MAX_DIGITS = 16;

    private ToolHeaders() {}

    /** Whether the marks keep the specification's rules. A client must not offer a tool whose marks do not. */
    public static boolean valid(JsonNode definition) {
        return valid(definition.path("inputSchema"), true, new HashSet<>());
    }

    /** The {@code Mcp-Param-*} headers for these arguments. */
    public static Map<String, String> of(JsonNode definition, JsonNode arguments) {
        Map<String, String> headers = new HashMap<>();
        collect(definition.path("inputSchema"), arguments, headers);
        return headers;
    }

    private static boolean valid(JsonNode schema, boolean reachable, Set<String> taken) {
        if (schema.isArray()) {
            return schema.valueStream().allMatch(item -> valid(item, false, taken));
        }
        if (schema.has(MARK) && !(reachable && isWellMarked(schema)
                && taken.add(schema.get(MARK).asString().toLowerCase(Locale.ROOT)))) {
            return false;
        }
        return schema.propertyStream().filter(keyword -> !DATA.contains(keyword.getKey())).allMatch(keyword -> {
            boolean stillReachable = reachable && keyword.getKey().equals("properties");
            return NAMED.contains(keyword.getKey())
                    ? keyword.getValue().valueStream().allMatch(named -> valid(named, stillReachable, taken))
                    : valid(keyword.getValue(), false, taken);
        });
    }

    private static boolean isWellMarked(JsonNode schema) {
        JsonNode type = schema.path("type");
        List<String> types = (type.isArray() ? type.valueStream() : Stream.of(type))
                .map(name -> name.asString("")).filter(name -> !name.equals("null")).toList();
        return schema.path(MARK).isString() && TOKEN.matcher(schema.get(MARK).asString()).matches()
                && !types.isEmpty() && TYPES.containsAll(types);
    }

    private static void collect(JsonNode schema, JsonNode value, Map<String, String> headers) {
        if (value.isObject()) {
            schema.path("properties").forEachEntry((name, property) -> collect(property, value.path(name), headers));
        } else if (schema.has(MARK) && value.isValueNode() && !value.isNull() && isWellMarked(schema)) {
            headers.put(Mcp.PARAM_HEADER_PREFIX + schema.get(MARK).asString(), HeaderValues.encode(text(value)));
        }
    }

    /** An integer that was written as {@code 42.0} is mirrored as {@code 42}. */
    private static String text(JsonNode value) {
        if (!value.isFloatingPointNumber()) {
            return value.asString();
        }
        BigDecimal number = value.decimalValue().stripTrailingZeros();
        return number.scale() <= 0 && number.scale() > -MAX_DIGITS ? number.toPlainString() : number.toString();
    }
}
