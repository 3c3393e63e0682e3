package dev.holdpoint.facade;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.tenancy.Access;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One JSON-RPC request, while it is served. */
record Turn(Visit visit, Client client, Message.Request request, Outlet outlet) {

    static final String TOOL_CALL = "tools/call";

    Access access() {
        return visit.access();
    }

    String method() {
        return request.method();
    }

    ObjectNode params() {
        return request.params();
    }

    JsonNode meta(String key) {
        return params().path(Mcp.META).path(key);
    }

    boolean callsTool() {
        return method().equals(TOOL_CALL);
    }

    String text(String param) {
        if (!params().path(param).isString()) {
            throw Refusal.invalidParams("params." + param + " must be a string.");
        }
        return params().path(param).asString();
    }

    /**
     * The params without what belongs to this hop alone. The engine stores what it is given, so an answer must never be
     * among it.
     */
    ObjectNode paramsForServer() {
        ObjectNode params = Json.object().setAll(params()).remove(List.of("inputResponses", "requestState", "task"));
        if (params.remove(Mcp.META) instanceof ObjectNode given) {
            ObjectNode meta = Json.object().setAll(given)
                    .remove(List.of("progressToken", Mcp.PROTOCOL_VERSION, Mcp.CLIENT_INFO, Mcp.CLIENT_CAPABILITIES));
            if (!meta.isEmpty()) {
                params.set(Mcp.META, meta);
            }
        }
        return params;
    }

    @Override
    public String toString() {
        return "Turn[]";
    }
}
