package dev.holdpoint.chaos;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestResponse;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Follows the feed with one cursor, from whichever node the load balancer picks. */
final class FeedReader {

    private final List<JsonNode> events = new ArrayList<>();
    private final TestClient mcp;
    private String cursor = "";

    FeedReader(TestClient mcp) {
        this.mcp = mcp;
    }

    /** Returns whether it has read all that there is. */
    boolean readPage() {
        try {
            TestResponse page = mcp.get("/events?limit=200&after=" + cursor);
            if (page.status() != 200) {
                return false;
            }
            JsonNode body = page.json();
            body.path("events").forEach(events::add);
            cursor = body.path("next").asString();
            return !body.path("more").asBoolean();
        } catch (UncheckedIOException _) {
            return false;
        }
    }

    List<JsonNode> events() {
        return events;
    }
}
