package dev.holdpoint.tenancy;

import java.util.UUID;

/** Published inside the erasing transaction. Each package erases what it holds about the subject, on any instance. */
public record SubjectErased(UUID tenantId, String subject) {}
