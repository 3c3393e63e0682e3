package dev.holdpoint.sso;

import dev.holdpoint.api.Names;
import dev.holdpoint.api.Problem;
import dev.holdpoint.api.Texts;
import dev.holdpoint.tenancy.Scope;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Collection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the holders of a role may do.
 *
 * @param role null for everybody whom the provider signs in
 * @param everySubject whether they reach more than their own calls and requests
 */
@Schema(name = "SsoGrant")
record Grant(@Nullable String role, Set<Scope> scopes, @Nullable String instance, @Nullable Boolean everySubject) {

    Grant {
        Texts.optional("role", role, 256);
        if (scopes == null || scopes.isEmpty()) {
            throw Problem.badRequest("Each grant's 'scopes' must list one or more of: call, answer, manage.");
        }
        if (instance != null) {
            Names.require("instance", instance);
        }
    }

    boolean appliesTo(Collection<String> roles) {
        return role == null || roles.contains(role);
    }

    boolean reachesEverySubject() {
        return Boolean.TRUE.equals(everySubject);
    }
}
