package dev.holdpoint.tenancy;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/** The limits of a tenant that has none of its own. */
@ConfigurationProperties("holdpoint.limits")
record LimitSettings(@DefaultValue("10000") int callsInFlight, @DefaultValue("10000") int heldStreams,
        @DefaultValue("1000000") int pendingRequests, @DefaultValue("50000") int requestsPerSecond) {

    LimitSettings {
        Assert.isTrue(callsInFlight > 0, "HOLDPOINT_LIMITS_CALLS_IN_FLIGHT must be 1 or more");
        Assert.isTrue(heldStreams > 0, "HOLDPOINT_LIMITS_HELD_STREAMS must be 1 or more");
        Assert.isTrue(pendingRequests > 0, "HOLDPOINT_LIMITS_PENDING_REQUESTS must be 1 or more");
        Assert.isTrue(requestsPerSecond > 0, "HOLDPOINT_LIMITS_REQUESTS_PER_SECOND must be 1 or more");
    }

    TenantLimits limits() {
        return new TenantLimits(callsInFlight, heldStreams, pendingRequests, requestsPerSecond);
    }
}
