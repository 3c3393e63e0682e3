package dev.holdpoint.call;

import dev.holdpoint.protocol.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a server said while it worked: its latest progress, and the newest log messages that fit. */
record Report(@Nullable JsonNode progress, List<JsonNode> logs) {

    static final Report EMPTY = new Report(null, List.of());

    private static final int MAX_LOGS = 100;
    private static final int MAX_ENTRY_BYTES = 16 * 1024;

    Report adding(String method, JsonNode params) {
        if (!(params.deepCopy() instanceof ObjectNode entry)) {
            return this;
        }
        entry.remove(List.of("progressToken", "_meta"));
        boolean isProgress = method.equals("notifications/progress");
        if (Json.length(entry) > MAX_ENTRY_BYTES) {
            entry = isProgress
                    ? Json.object().put("progress", entry.path("progress").asDouble(0))
                    : Json.object().put("level", "warning").put("data", "A log message over 16 KiB was left out.");
        }
        if (isProgress) {
            return new Report(entry, logs);
        }
        var newest = new ArrayList<>(logs.subList(logs.size() < MAX_LOGS ? 0 : 1, logs.size()));
        newest.add(entry);
        return new Report(progress, newest);
    }
}
