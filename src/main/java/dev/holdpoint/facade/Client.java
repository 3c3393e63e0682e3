package dev.holdpoint.facade;

import static java.util.stream.Collectors.joining;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Revision;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a client has said of itself. A legacy client's session id spells this out, so no node has to remember it. The
 * id grants nothing: every request brings its key.
 *
 * @param session null under revision 2026-07-28, and for a legacy request without a session
 */
record Client(Revision revision, Set<Ability> abilities, @Nullable UUID session) {

    private static final String SEPARATOR = "_";

    static Optional<Client> ofSessionId(String id) {
        List<String> parts = List.of(id.split(SEPARATOR, -1));
        if (parts.size() < 2) {
            return Optional.empty();
        }
        try {
            UUID session = UUID.fromString(parts.getFirst());
            Set<Ability> abilities = parts.stream().skip(2).map(Ability::valueOf).collect(Collectors.toSet());
            return Revision.of(parts.get(1)).filter(Revision::isLegacy)
                    .map(revision -> new Client(revision, abilities, session));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    String sessionId() {
        return Stream.concat(Stream.of(String.valueOf(session), revision.id()), abilities.stream().map(Ability::name))
                .collect(joining(SEPARATOR));
    }

    boolean isLegacy() {
        return revision.isLegacy();
    }

    boolean can(Ability ability) {
        return abilities.contains(ability);
    }

    boolean takesTasks() {
        return !isLegacy() && can(Ability.TASKS);
    }

    /** Names the call that a request of this session starts, so that any node can find it to cancel it. */
    @Nullable
    String referenceTo(JsonNode requestId) {
        return session == null ? null : "mcp:" + UUID.nameUUIDFromBytes(Json.bytes(List.of(session, requestId)));
    }
}
