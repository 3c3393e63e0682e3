package dev.holdpoint.endpoint;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An endpoint as the API shows it. Only {@code manage} sees the URL, and never its query. */
public record EndpointView(UUID id, String name, @Nullable String url, String host, String protocolVersion,
        Map<String, String> toolProtocolVersions, Rerun rerun, List<String> enable, int timeoutSeconds,
        Instant createdAt, Instant updatedAt) {

    @Override
    public String toString() {
        return "EndpointView[" + id + "]";
    }
}
