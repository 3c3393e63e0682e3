package dev.holdpoint.egress;

import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request to another server.
 *
 * @param headers with {@code Content-Type}, if there is a body
 * @param timeout for the whole transfer, body included, unless {@link Transfer#limit} changes it
 */
public record Outbound(String method, URI url, Map<String, String> headers, byte @Nullable [] body, Duration timeout) {

    public static Outbound get(URI url, Map<String, String> headers, Duration timeout) {
        return new Outbound("GET", url, headers, null, timeout);
    }

    public static Outbound post(URI url, Map<String, String> headers, byte[] body, Duration timeout) {
        return new Outbound("POST", url, headers, body, timeout);
    }

    @Override
    public String toString() {
        return "Outbound[" + method + "]";
    }
}
