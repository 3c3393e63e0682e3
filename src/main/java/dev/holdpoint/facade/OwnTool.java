package dev.holdpoint.facade;

import dev.holdpoint.protocol.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.springframework.core.io.ClassPathResource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools that the door adds to every list. */
enum OwnTool {

    WAIT_FOR_CALL, CANCEL_CALL, CONTINUE_CALL, WAIT_FOR_SERVER_MESSAGES;

    private static final JsonNode DEFINITIONS = definitions();

    static List<OwnTool> offeredTo(Visit visit) {
        return visit.continuations() ? List.of(values()) : List.of(WAIT_FOR_CALL, CANCEL_CALL);
    }

    static Optional<OwnTool> named(String name, Visit visit) {
        return offeredTo(visit).stream().filter(tool -> tool.id().equals(name)).findFirst();
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    ObjectNode definition() {
        return Json.object().put("name", id()).setAll((ObjectNode) DEFINITIONS.required(id()));
    }

    private static JsonNode definitions() {
        try {
            return Json.parse(new ClassPathResource("facade/tools.json").getContentAsByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
