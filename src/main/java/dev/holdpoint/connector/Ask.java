package dev.holdpoint.connector;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.net.URI;
import tools.jackson.databind.JsonNode;

/** One thing that a server asks for. Its reply is given under the same key. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "kind")
public sealed interface Ask {

    String key();

    record Form(String key, String message, JsonNode schema) implements Ask {}

    /** With {@code acceptOnOpen} the server wants its reply when the link is opened, not when its page is done. */
    record Url(String key, String message, URI url, boolean acceptOnOpen) implements Ask {}

    record Sampling(String key, JsonNode params) implements Ask {}

    record Roots(String key, JsonNode params) implements Ask {}
}
