package dev.holdpoint.endpoint;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A sign-in has been committed. A null subject means the shared credential, which any subject's call may await. */
public record SignedIn(UUID tenantId, String instance, String endpoint, @Nullable String subject, String actor) {}
