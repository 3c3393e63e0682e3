package dev.holdpoint.responses;

import dev.holdpoint.tenancy.Access;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Who asks, and for whom. The subject comes from the key or a header, never from the body or the model. */
record Party(Access access, @Nullable String subject, @Nullable String conversation) {

    UUID tenantId() {
        return access.tenantId();
    }

    String instance() {
        return access.instance();
    }

    /** A conversation that is not named again stays the one that it was. */
    Party continuing(@Nullable String earlier) {
        return conversation != null ? this : new Party(access, subject, earlier);
    }
}
