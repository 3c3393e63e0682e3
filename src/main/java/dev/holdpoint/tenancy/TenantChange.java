package dev.holdpoint.tenancy;

import dev.holdpoint.api.Problem;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is null stays as it is. A limit of 0 goes back to the default. */
public record TenantChange(@Nullable Boolean suspended, @Nullable Integer callsInFlight, @Nullable Integer heldStreams,
        @Nullable Integer pendingRequests, @Nullable Integer requestsPerSecond) {

    public TenantChange {
        if (Stream.of(callsInFlight, heldStreams, pendingRequests, requestsPerSecond)
                .anyMatch(limit -> limit != null && limit < 0)) {
            throw Problem.badRequest("A limit is 1 or more, or 0 for the default.");
        }
    }
}
