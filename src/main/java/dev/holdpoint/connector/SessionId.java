package dev.holdpoint.connector;

import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Revision;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What any node needs to speak in a legacy session.
 *
 * @param id null if the server is stateless
 * @param version as the server named it
 * @param runsTasks whether the server takes a {@code tools/call} as a task
 */
record SessionId(@Nullable String id, String version, boolean runsTasks) {

    Map<String, String> headers() {
        return id == null
                ? Map.of(Mcp.VERSION_HEADER, version)
                : Map.of(Mcp.VERSION_HEADER, version, Mcp.SESSION_HEADER, id);
    }

    boolean speaks(Revision revision) {
        return version.equals(revision.id());
    }
}
