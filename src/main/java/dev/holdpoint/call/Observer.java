package dev.holdpoint.call;

import tools.jackson.databind.JsonNode;

/**
 * Hears a server's progress and log notifications as they come, while its owner waits on the node that drives the
 * call. It runs on the thread that reads the server, so it must not block or throw.
 */
@FunctionalInterface
public interface Observer {

    Observer NONE = (_, _) -> {};

    void notified(String method, JsonNode params);
}
