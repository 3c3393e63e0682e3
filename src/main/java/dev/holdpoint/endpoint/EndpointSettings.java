package dev.holdpoint.endpoint;

import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;
import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.api.Problem;
import dev.holdpoint.protocol.Revision;
import dev.holdpoint.vault.SecretFiles;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The body of a request to register an endpoint. Each reading method refuses a value that is out of bounds. */
record EndpointSettings(@Schema(requiredMode = REQUIRED) @Nullable String url, @Nullable String protocolVersion,
        @Nullable Map<String, @Nullable String> toolProtocolVersions, @Nullable Rerun rerun,
        @Nullable List<@Nullable String> enable, @Nullable Integer timeoutSeconds) {

    static final String AUTO = "auto";

    private static final List<String> FEATURES = List.of("sampling", "roots", "prompts", "resources");
    private static final int DEFAULT_TIMEOUT_SECONDS = 300;
    private static final int MAX_TIMEOUT_SECONDS = 86_400;
    private static final int MAX_TOOL_PINS = 1000;

    String givenUrl() {
        if (url == null) {
            throw Problem.badRequest("url is required: the address of the server's Streamable HTTP endpoint.");
        }
        return SecretFiles.trim(url);
    }

    @Nullable
    String pin() {
        return protocolVersion == null || protocolVersion.equals(AUTO)
                ? null
                : revision(protocolVersion, "protocolVersion must be auto or");
    }

    Map<String, String> toolPins() {
        var pins = new TreeMap<String, String>();
        if (toolProtocolVersions != null) {
            toolProtocolVersions.forEach((tool, id) -> pins.put(Consent.toolName(tool),
                    revision(id, "Each value of toolProtocolVersions must be")));
        }
        if (pins.size() > MAX_TOOL_PINS) {
            throw Problem.badRequest("toolProtocolVersions takes at most %d tools. Set protocolVersion for the rest."
                    .formatted(MAX_TOOL_PINS));
        }
        return pins;
    }

    List<String> enabled() {
        if (enable == null) {
            return List.of();
        }
        if (!enable.stream().allMatch(feature -> feature != null && FEATURES.contains(feature))) {
            throw Problem.badRequest("enable may hold only " + String.join(", ", FEATURES) + ".");
        }
        return FEATURES.stream().filter(enable::contains).toList();
    }

    int timeout() {
        int seconds = requireNonNullElse(timeoutSeconds, DEFAULT_TIMEOUT_SECONDS);
        if (seconds < 1 || seconds > MAX_TIMEOUT_SECONDS) {
            throw Problem.badRequest("timeoutSeconds must be from 1 to %d.".formatted(MAX_TIMEOUT_SECONDS));
        }
        return seconds;
    }

    private static String revision(@Nullable String id, String complaint) {
        List<String> known = Stream.of(Revision.values()).map(Revision::id).toList();
        if (id == null || !known.contains(id)) {
            throw Problem.badRequest(complaint + " one of " + String.join(", ", known) + ".");
        }
        return id;
    }

    @Override
    public String toString() {
        return "EndpointSettings";
    }
}
