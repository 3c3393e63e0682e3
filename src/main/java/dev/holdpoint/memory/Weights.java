package dev.holdpoint.memory;

import java.net.URI;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The live heap, in bytes, of what a node holds for long. {@code SmallHeapTrial} prints what each really takes. */
public final class Weights {

    /** A poll that waits outside the servlet container. */
    public static final long POLL = 62 << 10;
    /** A request that waits, or streams, on the container's thread. */
    public static final long REQUEST = 112 << 10;
    /** The most that a call to a server takes, without its arguments. */
    public static final long EXCHANGE_OVER_TLS = 140 << 10;

    private static final long EXCHANGE = 48 << 10;
    private static final long STANDING_STREAM = 28 << 10;
    private static final long JSON_NODE = 80;
    /** Text is held in the tree and again as the bytes that were sent. */
    private static final long JSON_CHARACTER = 2;

    private Weights() {}

    /** A call to that server, or a stream from it. */
    public static long ofExchange(URI server) {
        return "https".equalsIgnoreCase(server.getScheme()) ? EXCHANGE_OVER_TLS : EXCHANGE;
    }

    /** What a legacy session's GET stream adds to its call. The weight over TLS has it already. */
    public static long ofStandingStream(URI server) {
        return ofExchange(server) == EXCHANGE ? STANDING_STREAM : 0;
    }

    public static long of(JsonNode json) {
        long weight = JSON_NODE + JSON_CHARACTER * json.stringValue("").length();
        if (json.isObject()) {
            for (Map.Entry<String, JsonNode> property : json.properties()) {
                weight += JSON_CHARACTER * property.getKey().length() + of(property.getValue());
            }
        } else if (json.isArray()) {
            for (JsonNode element : json) {
                weight += of(element);
            }
        }
        return weight;
    }
}
