package dev.holdpoint.facade;

import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.HeaderValues;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.protocol.Revision;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Tells from a request which revision its client speaks, and holds it to that revision's rules. */
final class Clients {

    static final List<String> SUPPORTED = Arrays.stream(Revision.values()).map(Revision::id).toList().reversed();

    private static final Map<String, String> NAMED_BY = Map.of("tools/call", "name", "prompts/get", "name",
            "resources/read", "uri", "tasks/get", "taskId", "tasks/update", "taskId", "tasks/cancel", "taskId");

    private Clients() {}

    static Client of(HttpServletRequest http, Message first) {
        if (!(first instanceof Message.Request request)) {
            return legacy(http);
        }
        if (request.params().path(Mcp.META).has(Mcp.PROTOCOL_VERSION)
                || Revision.V2026_07_28.id().equals(http.getHeader(Mcp.VERSION_HEADER))) {
            return modern(http, request);
        }
        return request.method().equals("initialize") ? initializing(request.params()) : legacy(http);
    }

    /** Without a session, a legacy request is served as from a client that declared nothing. */
    static Client legacy(HttpServletRequest http) {
        String version = http.getHeader(Mcp.VERSION_HEADER);
        Revision revision = version == null
                ? Revision.V2025_03_26
                : Revision.of(version).orElseThrow(() -> unsupported(version));
        String session = http.getHeader(Mcp.SESSION_HEADER);
        if (session == null) {
            return new Client(revision, Set.of(), null);
        }
        return Client.ofSessionId(session).orElseThrow(() -> new Refusal(HttpStatus.NOT_FOUND,
                ErrorCodes.INVALID_REQUEST, "This session id is not one of ours. Send initialize again."));
    }

    private static Client initializing(ObjectNode params) {
        Revision revision = Revision.of(params.path("protocolVersion").asString("")).filter(Revision::isLegacy)
                .orElse(Revision.V2025_11_25);
        return new Client(revision, Ability.in(params.path("capabilities")), UUID.randomUUID());
    }

    private static Client modern(HttpServletRequest http, Message.Request request) {
        JsonNode meta = request.params().path(Mcp.META);
        String version = meta.path(Mcp.PROTOCOL_VERSION).stringValue(null);
        if (version == null || !meta.path(Mcp.CLIENT_CAPABILITIES).isObject()) {
            throw new Refusal(HttpStatus.BAD_REQUEST, ErrorCodes.INVALID_PARAMS,
                    "params._meta needs " + Mcp.PROTOCOL_VERSION + " and " + Mcp.CLIENT_CAPABILITIES + ".");
        }
        requireMirrored(http, Mcp.VERSION_HEADER, version);
        if (!version.equals(Revision.V2026_07_28.id())) {
            throw unsupported(version);
        }
        requireMirrored(http, Mcp.METHOD_HEADER, request.method());
        String field = NAMED_BY.get(request.method());
        if (field != null && request.params().path(field).isString()) {
            requireMirrored(http, Mcp.NAME_HEADER, request.params().path(field).asString());
        }
        return new Client(Revision.V2026_07_28, Ability.in(meta.path(Mcp.CLIENT_CAPABILITIES)), null);
    }

    private static void requireMirrored(HttpServletRequest http, String header, String inBody) {
        if (Optional.ofNullable(http.getHeader(header)).flatMap(HeaderValues::read).filter(inBody::equals).isEmpty()) {
            throw new Refusal(HttpStatus.BAD_REQUEST, ErrorCodes.HEADER_MISMATCH,
                    "The header " + header + " is missing, or differs from the body. Send the same value in both.");
        }
    }

    private static Refusal unsupported(String version) {
        ObjectNode data = Json.object().put("requested", version);
        SUPPORTED.forEach(data.putArray("supported")::add);
        return new Refusal(HttpStatus.BAD_REQUEST, ErrorCodes.UNSUPPORTED_VERSION,
                "Unsupported protocol version. Use one of those in data.supported; the older ones begin with"
                        + " initialize.")
                .with(data);
    }
}
