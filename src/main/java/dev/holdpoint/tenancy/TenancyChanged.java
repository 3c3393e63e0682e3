package dev.holdpoint.tenancy;

import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A change for the audit trail, published inside its transaction. */
public record TenancyChanged(UUID tenantId, @Nullable String instance, String type, String actor,
        Map<String, Object> detail) {}
