package dev.holdpoint.tenancy;

import static java.util.stream.Collectors.joining;

import dev.holdpoint.api.Problem;
import java.util.Arrays;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/**
 * A controller argument: who sent the request. An instance, subject or conversation that is set is all that it reaches.
 *
 * @param keyId the key that was presented, or that the token or session came from
 * @param browser whether a browser token was presented
 * @param actor the name for the audit trail
 */
public record Caller(UUID tenantId, UUID keyId, Set<Scope> scopes, @Nullable String instance, @Nullable String subject,
        @Nullable String conversation, boolean browser, String actor) {

    /** The longest subject or conversation id. */
    public static final int MAX_ID_LENGTH = 256;

    /** Begins the actor of a person whom the tenant's identity provider named. */
    public static final String PERSON = "user:";

    public boolean has(Scope scope) {
        return scopes.contains(scope);
    }

    public void requireAny(Scope... wanted) {
        for (Scope scope : wanted) {
            if (has(scope)) {
                return;
            }
        }
        throw new Problem(HttpStatus.FORBIDDEN, "missing_scope", "This needs a key with the scope "
                + Arrays.stream(wanted).map(scope -> "'" + scope.id() + "'").collect(joining(" or ")) + ".");
    }

    public boolean reaches(String otherInstance) {
        return instance == null || instance.equals(otherInstance);
    }

    /** For what touches every subject of an instance. */
    public void requireManagingEverySubject() {
        requireAny(Scope.MANAGE);
        if (subject != null) {
            throw bound("a subject");
        }
    }

    /** For what touches the whole tenant. */
    public void requireManagingTenant() {
        requireManagingEverySubject();
        if (instance != null) {
            throw bound("an instance");
        }
    }

    private static Problem bound(String what) {
        return new Problem(HttpStatus.FORBIDDEN, "key_too_narrow",
                "This reaches further than a key that is bound to " + what + ". Use a key that is not.");
    }
}
