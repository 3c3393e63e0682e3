package dev.holdpoint.facade;

import dev.holdpoint.protocol.Json;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A server's tool definition as this door offers it. Pure. */
final class Definitions {

    private static final String WIDENED_ROOT = "#/anyOf/0";
    /** Keywords whose value is data, in which {@code $ref} is just a name. */
    private static final Set<String> DATA = Set.of("const", "default", "enum", "examples");
    /** Keywords whose value maps names to schemas. */
    private static final Set<String> NAMED = Set.of("properties", "patternProperties", "dependentSchemas", "$defs",
            "definitions");

    private Definitions() {}

    static ObjectNode offered(JsonNode definition, String name, Client client, boolean continuations) {
        ObjectNode tool = ((ObjectNode) definition).deepCopy().put("name", name);
        // Tasks and mirrored headers are between the connector and the server, and a client would refuse or repeat them.
        tool.remove("execution");
        unmark(tool.path("inputSchema"));
        if (tool.get("outputSchema") instanceof ObjectNode output) {
            boolean ofObject = output.path("type").asString("").equals("object");
            if (client.isLegacy() && !ofObject) {
                // A legacy client would refuse the whole list over it.
                tool.remove("outputSchema");
            } else if (continuations) {
                tool.set("outputSchema", widened(output, ofObject));
            }
        }
        return tool;
    }

    private static void unmark(JsonNode schema) {
        if (schema instanceof ObjectNode object) {
            object.remove("x-mcp-header");
            object.path("properties").forEach(Definitions::unmark);
        }
    }

    /** The tool's own output, or word that the call has not finished. */
    private static ObjectNode widened(ObjectNode output, boolean ofObject) {
        ObjectNode either = ofObject ? Json.object().put("type", "object") : Json.object();
        if (output.has("$schema")) {
            either.set("$schema", output.remove("$schema"));
        }
        repoint(output);
        ObjectNode unfinished = either.putArray("anyOf").add(output).addObject().put("type", "object");
        unfinished.putObject("properties").putObject(Unfinished.FIELD).put("type", "object").put("description",
                "Present if the call has not finished. It says how to go on.");
        unfinished.putArray("required").add(Unfinished.FIELD);
        return either;
    }

    /** Pointers start at the root, which the schema no longer is, unless it has an {@code $id} of its own. */
    private static void repoint(JsonNode schema) {
        if (schema.isArray()) {
            schema.forEach(Definitions::repoint);
        } else if (schema instanceof ObjectNode object && !object.has("$id")) {
            String ref = object.path("$ref").asString("");
            if (ref.equals("#") || ref.startsWith("#/")) {
                object.put("$ref", WIDENED_ROOT + ref.substring(1));
            }
            object.forEachEntry((keyword, value) -> {
                if (NAMED.contains(keyword)) {
                    value.forEach(Definitions::repoint);
                } else if (!DATA.contains(keyword)) {
                    repoint(value);
                }
            });
        }
    }
}
