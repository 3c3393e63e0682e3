package dev.holdpoint.tenancy;

/** What one tenant may use. */
public record TenantLimits(int callsInFlight, int heldStreams, int pendingRequests, int requestsPerSecond) {}
