package dev.holdpoint.connector;

import dev.holdpoint.protocol.Revision;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A server, and for whom it is reached.
 *
 * @param pin the revision to speak, or null to find it out
 * @param enabled which of {@code sampling}, {@code roots}, {@code prompts} and {@code resources} are turned on
 * @param timeout how long the server may work; the time that a person takes does not count
 * @param headers the credential, whose secrets are masked in all that comes back
 */
public record Target(UUID endpointId, URI url, @Nullable Revision pin, Set<String> enabled, Duration timeout,
        Map<String, String> headers, @Nullable UUID credentialId, @Nullable String subject,
        @Nullable String conversation) {

    @Override
    public String toString() {
        return "Target[" + endpointId + "]";
    }
}
