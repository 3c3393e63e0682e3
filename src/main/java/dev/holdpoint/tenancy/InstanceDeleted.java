package dev.holdpoint.tenancy;

import java.util.UUID;

/** Published inside the deleting transaction, before the delete. Each package erases its own rows. */
public record InstanceDeleted(UUID tenantId, String instance, String actor) {}
