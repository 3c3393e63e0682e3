package dev.holdpoint.endpoint;

import java.util.UUID;

/** Names an endpoint, both as its tenant knows it and as other rows do. */
record EndpointRef(UUID tenantId, String instance, String name, UUID id) {}
