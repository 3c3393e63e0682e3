package dev.holdpoint.endpoint;

import dev.holdpoint.connector.Fault;
import dev.holdpoint.connector.Outcome;
import dev.holdpoint.memory.Weights;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * All pages of one {@code tools/list}, in the server's order.
 *
 * @param leftOut the tools whose {@code x-mcp-header} annotations are invalid, which a client must not offer
 * @param isPublic the server says that every user gets this list
 */
record ToolList(Map<String, JsonNode> tools, Set<String> leftOut, Instant fetchedAt, Instant staleAt,
        boolean isPublic) {

    /** The heap that it takes, with its entry in a cache. */
    long weight() {
        return 1024 + tools.values().stream().mapToLong(Weights::of).sum();
    }

    boolean knows(String tool) {
        return tools.containsKey(tool) || leftOut.contains(tool);
    }

    Lookup find(String tool) {
        JsonNode definition = tools.get(tool);
        if (definition != null) {
            return new Lookup.Found(definition);
        }
        return leftOut.contains(tool)
                ? new Lookup.Unavailable(new Outcome.Failed(invalid(tool), false))
                : new Lookup.Unlisted();
    }

    static Fault invalid(String tool) {
        return new Fault("invalid_tool_definition", ("The tool '%s' cannot be called, because its input schema has an "
                + "invalid x-mcp-header annotation. The server's maker must correct it.").formatted(tool), null);
    }
}
