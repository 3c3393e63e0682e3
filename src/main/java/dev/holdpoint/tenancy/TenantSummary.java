package dev.holdpoint.tenancy;

import java.time.Instant;
import java.util.UUID;

/** A tenant as the operator sees it. */
public record TenantSummary(UUID id, String name, boolean suspended, Instant createdAt, TenantLimits limits) {}
