package dev.holdpoint.connector;

import dev.holdpoint.protocol.Revision;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a server says of itself, or why it said nothing. */
public sealed interface ServerProfile {

    /** {@code serverInfo} is an empty object if the server gave none. */
    record Known(Revision revision, JsonNode capabilities, JsonNode serverInfo, @Nullable String instructions)
            implements
                ServerProfile {}

    /** The outcome is {@code Unauthorized}, {@code NotSent} or {@code Failed}. */
    record Unknown(Outcome outcome) implements ServerProfile {}
}
