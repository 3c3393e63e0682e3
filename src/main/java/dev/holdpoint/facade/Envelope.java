package dev.holdpoint.facade;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The fields that a revision wants, or does not know, in a result. */
final class Envelope {

    static final ObjectNode SERVER_INFO = Json.object().put("name", "holdpoint").put("title", "Holdpoint").put(
            "version", requireNonNullElse(Envelope.class.getPackage().getImplementationVersion(), "dev"));

    private static final String COMPLETE = "complete";
    private static final Set<String> CACHEABLE = Set.of("server/discover", "tools/list", "prompts/list",
            "resources/list", "resources/templates/list", "resources/read");

    private Envelope() {}

    /** A server's result, copied as far down as the door writes, since other requests may share it. */
    static ObjectNode copyOf(JsonNode result) {
        ObjectNode copy = Json.object();
        result.forEachEntry(copy::set);
        if (copy.remove(Mcp.META) instanceof ObjectNode meta) {
            copy.putObject(Mcp.META).setAll(meta);
        }
        return copy;
    }

    static ObjectNode around(ObjectNode result, String method, Client client) {
        if (client.isLegacy()) {
            result.remove("resultType");
            if (result.get(Mcp.META) instanceof ObjectNode meta) {
                meta.remove(Mcp.SERVER_INFO);
            }
            return result;
        }
        if (!result.hasNonNull("resultType")) {
            result.put("resultType", COMPLETE);
        }
        if (CACHEABLE.contains(method) && result.path("resultType").asString("").equals(COMPLETE)) {
            // Whatever the server says, what comes through this door is for one tenant.
            result.put("cacheScope", "private").put("ttlMs", Math.max(0, result.path("ttlMs").asLong(0)));
        }
        result.withObjectProperty(Mcp.META).set(Mcp.SERVER_INFO, SERVER_INFO);
        return result;
    }
}
