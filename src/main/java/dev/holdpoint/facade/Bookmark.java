package dev.holdpoint.facade;

import dev.holdpoint.api.Problem;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.MalformedMessage;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Message;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Where a legacy client's stream stands. It is the stream's event id, so that any node can take up a broken stream.
 *
 * @param request the client's request, with only its progress token for params
 * @param askId the ask that the client has been sent, if it is still open
 */
record Bookmark(UUID callId, JsonNode request, @Nullable String askId) {

    static String of(Turn turn, UUID callId, @Nullable String askId) {
        ObjectNode params = Json.object();
        if (turn.meta("progressToken").isValueNode()) {
            params.putObject(Mcp.META).set("progressToken", turn.meta("progressToken"));
        }
        var bare = new Message.Request(turn.request().id(), turn.method(), params);
        return Base64.getUrlEncoder().withoutPadding()
                .encodeToString(Json.bytes(new Bookmark(callId, bare.toJson(), askId)));
    }

    /** No two events may have the same id. */
    static String eventId(String bookmark) {
        return bookmark + "." + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    static Bookmark in(String eventId) {
        try {
            Bookmark bookmark = Json.MAPPER.readValue(Base64.getUrlDecoder().decode(eventId.split("\\.", 2)[0]),
                    Bookmark.class);
            if (bookmark != null && bookmark.callId != null && bookmark.request != null
                    && Message.of(bookmark.request) instanceof Message.Request) {
                return bookmark;
            }
        } catch (IllegalArgumentException | JacksonException | MalformedMessage _) {
            // Refused below.
        }
        throw Problem.badRequest("Last-Event-ID is not the id of one of our events. Send it unchanged.");
    }

    Message.Request resumed() {
        return (Message.Request) Message.of(request);
    }
}
