package dev.holdpoint.endpoint;

import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * An endpoint's tools as one subject sees them.
 *
 * @param leftOut the names of tools whose definitions are invalid
 */
public record Tools(List<Tool> tools, Set<String> leftOut) {

    /** The definition is the server's own, shared with other callers, so it must not be changed. */
    public record Tool(String name, JsonNode definition, Effect consent) {}
}
