package dev.holdpoint.connector;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.protocol.Revision;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Finds out, and remembers, whether a server is spoken to in the modern way or the legacy one. */
final class Eras {

    interface Speech<T extends @Nullable Object> {
        T in(boolean modern) throws Halt;
    }

    private final Cache<UUID, Boolean> known = Caffeine.newBuilder().maximumSize(100_000)
            .expireAfterWrite(Duration.ofHours(1)).executor(Runnable::run).build();

    /** Speaks in the server's era. If the server turns that away unread and has changed era, speaks in the other. */
    <T extends @Nullable Object> T speak(Wire wire, Speech<T> speech) throws Halt {
        Revision pin = wire.target().pin();
        boolean modern = pin == null ? isModern(wire) : !pin.isLegacy();
        try {
            return speech.in(modern);
        } catch (Halt halt) {
            if (!suggestsOtherEra(halt)) {
                throw halt;
            }
            if (pin != null) {
                throw halt.error() == null ? halt : unsupported("The server refused revision " + pin.id() + ".", halt);
            }
            known.invalidate(wire.target().endpointId());
            if (isModern(wire) == modern) {
                throw halt;
            }
            return speech.in(!modern);
        }
    }

    static JsonNode discover(Wire wire) throws Halt {
        try {
            return Rounds.request(wire, "server/discover", Json.object());
        } catch (Halt halt) {
            // The specification has a client try again with a version that the refusal names.
            if (!namesModern(supported(halt))) {
                throw halt;
            }
            return Rounds.request(wire, "server/discover", Json.object());
        }
    }

    /** Probes with {@code server/discover}, since some legacy servers would simply run a modern call. */
    private boolean isModern(Wire wire) throws Halt {
        Boolean remembered = known.getIfPresent(wire.target().endpointId());
        if (remembered != null) {
            return remembered;
        }
        boolean modern;
        try {
            modern = namesModern(discover(wire).path("supportedVersions"));
        } catch (Halt halt) {
            if (halt.status() == 500) {
                // Some legacy servers answer any unknown method so. It proves nothing, so it is not remembered.
                return false;
            }
            requireLegacy(halt);
            modern = false;
        }
        known.put(wire.target().endpointId(), modern);
        return modern;
    }

    private static void requireLegacy(Halt refusal) throws Halt {
        if (refusal.status() == 0 || refusal.status() == 403 || refusal.status() == 401 || refusal.isPassing()) {
            throw refusal.beforeCall();
        }
        JsonNode supported = supported(refusal);
        if (!supported.isEmpty() && supported.valueStream()
                .noneMatch(id -> Revision.of(id.asString("")).filter(Revision::isLegacy).isPresent())) {
            throw unsupported("The server takes none of our revisions.", refusal);
        }
    }

    private static boolean suggestsOtherEra(Halt halt) {
        return halt.hasCode(ErrorCodes.UNSUPPORTED_VERSION) || halt.isTurnedAway()
                || (halt.status() == 400 && halt.mentions("session id"));
    }

    private static JsonNode supported(Halt halt) {
        Message.Failure error = halt.error();
        return error != null && error.code() == ErrorCodes.UNSUPPORTED_VERSION
                ? error.error().at("/data/supported")
                : MissingNode.getInstance();
    }

    private static boolean namesModern(JsonNode versions) {
        return versions.valueStream().anyMatch(id -> id.asString("").equals(Revision.V2026_07_28.id()));
    }

    private static Halt unsupported(String cause, Halt halt) {
        return new Halt(new Outcome.NotSent(Faults.unsupportedProtocol(cause, halt.error())));
    }
}
