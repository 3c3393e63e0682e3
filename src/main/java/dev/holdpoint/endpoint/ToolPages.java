package dev.holdpoint.endpoint;

import dev.holdpoint.connector.Connector;
import dev.holdpoint.connector.Fault;
import dev.holdpoint.connector.Outcome;
import dev.holdpoint.connector.Target;
import dev.holdpoint.connector.ToolHeaders;
import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Json;
import java.time.Clock;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads every page of a server's tools, within bounds, since a server's cursors need never end. */
final class ToolPages {

    private static final int MAX_PAGES = 1000;
    private static final int MAX_BYTES = 32 << 20;
    /** Most servers say 0 or nothing, which would put a listing in front of every call. */
    private static final long MIN_TTL_MILLIS = 5_000;
    /** A changed definition must be noticed even if the notification went to another node. */
    private static final long MAX_TTL_MILLIS = 300_000;

    private final Map<String, JsonNode> tools = new LinkedHashMap<>();
    private final Set<String> leftOut = new LinkedHashSet<>();
    private final Set<String> cursors = new HashSet<>();
    private long ttlMillis = MAX_TTL_MILLIS;
    private boolean isPublic = true;
    private long bytes;

    private ToolPages() {}

    static Fetched<ToolList> read(Connector connector, Target target, Clock clock) {
        var pages = new ToolPages();
        Instant deadline = clock.instant().plus(target.timeout());
        ObjectNode params = Json.object();
        while (true) {
            Outcome outcome = connector.request(target, "tools/list", params);
            JsonNode page = pageIn(outcome);
            if (page == null) {
                return new Fetched.Missed<>(outcome);
            }
            if (!page.path("tools").isArray()) {
                return failed("has no tools array");
            }
            pages.add(page);
            if (pages.bytes > MAX_BYTES) {
                return failed("is larger than %d MiB".formatted(MAX_BYTES >> 20));
            }
            JsonNode cursor = page.path("nextCursor");
            // An empty cursor is a cursor like any other, but some servers send it on their last page.
            if (!cursor.isString() || (cursor.stringValue().isEmpty() && pages.cursors.contains(""))) {
                return new Fetched.Got<>(pages.list(clock.instant()));
            }
            if (!pages.cursors.add(cursor.stringValue())) {
                return failed("repeats a page's cursor, so it never ends");
            }
            if (pages.cursors.size() >= MAX_PAGES || clock.instant().isAfter(deadline)) {
                return failed("did not end within %d pages and the endpoint's timeoutSeconds".formatted(MAX_PAGES));
            }
            params = Json.object().set("cursor", cursor);
        }
    }

    private static @Nullable JsonNode pageIn(Outcome outcome) {
        if (outcome instanceof Outcome.Finished finished) {
            return finished.result();
        }
        // A server of only prompts or resources has no tools, which is no fault.
        JsonNode error = outcome instanceof Outcome.Failed failed ? failed.fault().remote() : null;
        return error != null && error.path("code").asInt(0) == ErrorCodes.METHOD_NOT_FOUND
                ? Json.object().set("tools", Json.MAPPER.createArrayNode())
                : null;
    }

    private void add(JsonNode page) {
        bytes += Json.length(page);
        ttlMillis = Math.min(ttlMillis, (long) page.path("ttlMs").asDouble(0));
        isPublic &= page.path("cacheScope").asString("").equals("public");
        for (JsonNode definition : page.path("tools")) {
            String name = definition.path("name").stringValue(null);
            if (name == null || tools.containsKey(name) || leftOut.contains(name)) {
                continue;
            }
            if (ToolHeaders.valid(definition)) {
                tools.put(name, definition);
            } else {
                leftOut.add(name);
            }
        }
    }

    private ToolList list(Instant now) {
        return new ToolList(tools, leftOut, now, now.plusMillis(Math.max(ttlMillis, MIN_TTL_MILLIS)), isPublic);
    }

    private static Fetched<ToolList> failed(String cause) {
        return new Fetched.Missed<>(new Outcome.Failed(new Fault("malformed_tool_list",
                "The server's list of tools " + cause + ". The server's maker must correct it.", null), false));
    }
}
