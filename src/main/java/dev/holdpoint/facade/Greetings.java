package dev.holdpoint.facade;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdpoint.connector.ServerProfile;
import dev.holdpoint.endpoint.Directory;
import dev.holdpoint.endpoint.Inquiry;
import dev.holdpoint.endpoint.Reading;
import dev.holdpoint.endpoint.Standing;
import dev.holdpoint.protocol.Json;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Tells a client what this door offers. */
@Component
class Greetings {

    private static final String INSTRUCTIONS = "A call through this server may pause until a person answers or approves."
            + " A result that says so is not a success: tell the user, then go on with wait_for_call.";
    /** A server that is down must not keep a client from connecting. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private record Viewer(UUID endpointId, Set<String> enabled, @Nullable UUID credentialId) {}

    private final Cache<Viewer, ServerProfile.Known> profiles = Caffeine.newBuilder().maximumSize(1000)
            .expireAfterWrite(Duration.ofMinutes(1)).build();
    private final Passages passages;
    private final Directory directory;

    Greetings(Passages passages, Directory directory) {
        this.passages = passages;
        this.directory = directory;
    }

    ObjectNode initialize(Turn turn) {
        return offer(turn.visit()).put("protocolVersion", turn.client().revision().id()).set("serverInfo",
                Envelope.SERVER_INFO);
    }

    ObjectNode discover(Turn turn) {
        ObjectNode offer = offer(turn.visit());
        Ability.TASKS.declareIn(offer.withObjectProperty("capabilities"));
        Clients.SUPPORTED.forEach(offer.putArray("supportedVersions")::add);
        return offer;
    }

    private ObjectNode offer(Visit visit) {
        ObjectNode offer = Json.object().put("instructions", INSTRUCTIONS);
        ObjectNode capabilities = offer.putObject("capabilities");
        capabilities.putObject("tools").put("listChanged", true);
        capabilities.putObject("logging");
        String endpoint = visit.endpoint();
        if (endpoint == null) {
            return offer;
        }
        Standing standing = passages.standing(visit, endpoint);
        Optional<ServerProfile.Known> profile = profile(standing, visit.about(endpoint));
        Predicate<String> offered = name -> profile.map(known -> known.capabilities().has(name)).orElse(true);
        if (standing.enabled().contains("prompts") && offered.test("prompts")) {
            capabilities.putObject("prompts").put("listChanged", true);
        }
        if (standing.enabled().contains("resources") && offered.test("resources")) {
            capabilities.putObject("resources").put("listChanged", true).put("subscribe", true);
        }
        if ((capabilities.has("prompts") || capabilities.has("resources")) && offered.test("completions")) {
            capabilities.putObject("completions");
        }
        profile.map(ServerProfile.Known::instructions)
                .ifPresent(own -> offer.put("instructions", own + "\n\n" + INSTRUCTIONS));
        return offer;
    }

    private Optional<ServerProfile.Known> profile(Standing standing, Inquiry inquiry) {
        var viewer = new Viewer(standing.endpointId(), standing.enabled(), standing.credentialId());
        ServerProfile.Known cached = profiles.getIfPresent(viewer);
        if (cached != null) {
            return Optional.of(cached);
        }
        if (Impatience.within(PATIENCE, () -> directory.profile(inquiry))
                .join() instanceof Reading.Read<ServerProfile.Known>(var known)) {
            profiles.put(viewer, known);
            return Optional.of(known);
        }
        return Optional.empty();
    }
}
