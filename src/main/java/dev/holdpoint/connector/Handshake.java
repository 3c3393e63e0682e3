package dev.holdpoint.connector;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.protocol.Revision;
import java.util.Map;
import java.util.Objects;
import tools.jackson.databind.JsonNode;

/** The opening of a legacy session, and what the server said of itself in it. */
record Handshake(SessionId session, ServerProfile.Known profile) {

    /** Servers that were moved to Streamable HTTP still name this revision. It differs in nothing that we use. */
    private static final String BEFORE_STREAMABLE_HTTP = "2024-11-05";

    static Handshake with(Wire wire, Habits habits) throws Halt {
        try {
            Handshake handshake = initialize(wire, habits);
            wire.tell(new Message.Notification("notifications/initialized", Json.object()),
                    handshake.session().headers(), wire.target().timeout());
            return handshake;
        } catch (Halt halt) {
            throw halt.beforeCall();
        }
    }

    private static Handshake initialize(Wire wire, Habits habits) throws Halt {
        Revision offer = Objects.requireNonNullElse(wire.target().pin(), Revision.V2025_11_25);
        boolean namesModes = offer == Revision.V2025_11_25 && !habits.refusesModes;
        try {
            return initialize(wire, offer, namesModes);
        } catch (Halt halt) {
            // The refusal is not always a JSON-RPC error, so its words cannot be relied on.
            boolean mayBeModes = halt.mentions("unrecognized field")
                    || (halt.error() == null && (halt.status() == 400 || halt.status() == 500));
            if (!namesModes || !mayBeModes) {
                throw halt;
            }
            Handshake bare = initialize(wire, offer, false);
            if (bare.session().speaks(offer) && halt.error() == null) {
                // A server of this revision knows the modes, so the refusal was a passing fault.
                Release.delete(wire, bare.session());
                return initialize(wire, offer, true);
            }
            habits.refusesModes = true;
            return bare;
        }
    }

    private static Handshake initialize(Wire wire, Revision offer, boolean namesModes) throws Halt {
        Message.Request request = Requests.initialize(wire.target(), offer, namesModes);
        JsonNode result;
        String id;
        try (Inflow inflow = wire.post(request, Map.of(), wire.target().timeout(), () -> {})) {
            id = inflow.header(Mcp.SESSION_HEADER);
            result = inflow.resultOf(request, _ -> {});
        }
        String version = result.path("protocolVersion").asString("");
        SessionId session = new SessionId(id, version, result.at("/capabilities/tasks/requests/tools/call").isObject());
        Revision revision = version.equals(BEFORE_STREAMABLE_HTTP)
                ? Revision.V2025_03_26
                : Revision.of(version).filter(Revision::isLegacy).orElse(null);
        if (revision == null || (wire.target().pin() != null && revision != offer)) {
            Release.delete(wire, session);
            throw Halt.failed(Faults.unsupportedProtocol("Offered revision " + offer.id() + ", the server chose "
                    + (revision == null ? "one that is unknown" : revision.id()) + ".", null));
        }
        return new Handshake(session, profile(wire, revision, result, result.path("serverInfo")));
    }

    static ServerProfile.Known profile(Wire wire, Revision revision, JsonNode result, JsonNode serverInfo) {
        Mask mask = wire.mask();
        JsonNode masked = mask.over(result);
        return new ServerProfile.Known(revision, objectOrEmpty(masked.path("capabilities")),
                objectOrEmpty(mask.over(serverInfo)), masked.path("instructions").stringValue(null));
    }

    private static JsonNode objectOrEmpty(JsonNode json) {
        return json.isObject() ? json : Json.object();
    }
}
