package dev.holdpoint.endpoint;

import java.util.UUID;

/** An endpoint is about to be deleted, or to get a new URL and with it a new id. Published in that transaction. */
public record EndpointRetired(UUID tenantId, String instance, String endpoint, UUID endpointId, String actor) {}
