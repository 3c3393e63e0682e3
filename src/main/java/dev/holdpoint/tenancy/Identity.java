package dev.holdpoint.tenancy;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.AuthenticatedPrincipal;

/**
 * All that one lookup says about a request's secret.
 *
 * @param expiresAt null for an API key
 * @param instance the instance that the path names, if the tenant has it
 * @param origins the origins that this instance allows
 * @param settled false while the tenant's keys may be changing
 */
record Identity(Caller caller, Kind kind, @Nullable Instant expiresAt, boolean suspended, @Nullable String instance,
        List<String> origins, boolean settled) implements AuthenticatedPrincipal {

    enum Kind {
        KEY, BROWSER, SESSION, LINK, OUTSIDE;

        String prefix() {
            return switch (this) {
                case KEY -> "hpk_";
                case BROWSER -> "hpb_";
                case SESSION -> "hps_";
                case LINK -> "hpl_";
                case OUTSIDE -> throw new IllegalStateException("Others issue those");
            };
        }
    }

    /** The tenant, which is what limits apply to. */
    @Override
    public String getName() {
        return caller.tenantId().toString();
    }
}
