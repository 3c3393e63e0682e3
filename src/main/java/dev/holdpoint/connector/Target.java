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
 * @param renewal for a call that outlasts that credential
 */
public record Target(UUID endpointId, URI url, @Nullable Revision pin, Set<String> enabled, Duration timeout,
        Map<String, String> headers, @Nullable UUID credentialId, @Nullable String subject,
        @Nullable String conversation, Renewal renewal) {

    /** Never used for a request that carries a call or an answer. Its sender is told of the refusal instead. */
    public interface Renewal {

        Renewal NONE = (known, _) -> known;

        /**
         * The same credential as it is now, or the known headers if there are no others. May block.
         *
         * @param refusal the 401 that the known headers got. Without one, nothing is refreshed, and the
         *        result is only to be masked.
         */
        Map<String, String> of(Map<String, String> known, Outcome.@Nullable Unauthorized refusal);
    }

    public Target renewedBy(Renewal given) {
        return new Target(endpointId, url, pin, enabled, timeout, headers, credentialId, subject, conversation, given);
    }

    @Override
    public String toString() {
        return "Target[" + endpointId + "]";
    }
}
