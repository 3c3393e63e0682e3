package dev.holdpoint.tenancy;

import java.util.UUID;

/** Published inside the deleting transaction, while the tenant's keys still open what it sealed. */
public record TenantDeleted(UUID tenantId) {}
