package dev.holdpoint.connector;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A Spring event: a server said something that belongs to no call, such as that its tools have changed. */
public record ServerNotified(UUID endpointId, @Nullable UUID credentialId, @Nullable String subject,
        @Nullable String conversation, String method, JsonNode params) {

    @Override
    public String toString() {
        return "ServerNotified[" + endpointId + "]";
    }
}
