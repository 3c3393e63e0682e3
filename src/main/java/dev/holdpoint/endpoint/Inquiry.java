package dev.holdpoint.endpoint;

import dev.holdpoint.tenancy.Access;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Who wants to use which tool.
 *
 * @param pinned use exactly the row {@code credentialId} (null: no credential) instead of choosing one
 */
public record Inquiry(UUID tenantId, String instance, String endpoint, @Nullable String tool, @Nullable String subject,
        @Nullable String conversation, boolean pinned, @Nullable UUID credentialId) {

    /** About the endpoint as a whole, with the credential that a new call of that subject would get. */
    public static Inquiry about(UUID tenantId, String instance, String endpoint, @Nullable String subject) {
        return new Inquiry(tenantId, instance, endpoint, null, subject, null, false, null);
    }

    Inquiry pinning(@Nullable UUID credential) {
        return new Inquiry(tenantId, instance, endpoint, tool, subject, conversation, true, credential);
    }

    static Inquiry of(Access access, String endpoint, @Nullable String namedSubject) {
        return about(access.tenantId(), access.instance(), endpoint, access.subject(namedSubject));
    }
}
