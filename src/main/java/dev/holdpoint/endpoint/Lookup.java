package dev.holdpoint.endpoint;

import dev.holdpoint.connector.Outcome;
import tools.jackson.databind.JsonNode;

/** What a server's catalogue says about one tool. */
public sealed interface Lookup {

    /** The definition is shared with other callers, so it must not be changed. */
    record Found(JsonNode definition) implements Lookup {}

    record Unlisted() implements Lookup {}

    /** The outcome is Failed, Unauthorized, NotSent or Lost, and is that of the listing: the tool was not called. */
    record Unavailable(Outcome outcome) implements Lookup {}
}
