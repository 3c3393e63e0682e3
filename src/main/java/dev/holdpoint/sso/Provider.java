package dev.holdpoint.sso;

import dev.holdpoint.api.Problem;
import dev.holdpoint.tenancy.Caller;
import dev.holdpoint.tenancy.Scope;
import dev.holdpoint.tenancy.Secret;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** A tenant's OpenID provider, and what the people whom it names may do. */
record Provider(UUID tenantId, UUID keyId, String issuer, String audience, @Nullable String clientId,
        @Nullable Secret clientSecret, String loginScope, String subjectClaim, String rolesClaim, List<Grant> grants,
        Endpoints endpoints) {

    /** What discovery found. A provider that only issues tokens to programs may have nothing but its keys. */
    record Endpoints(URI keys, @Nullable URI authorization, @Nullable URI token, boolean secretInBody) {}

    /**
     * The first grant that applies decides: a union could join one grant's scope to another's reach.
     *
     * @param bearer whether the claims came as a bearer token, which a browser may hold
     */
    Caller callerOf(Map<String, Object> claims, boolean bearer) {
        if (!(claim(claims, subjectClaim) instanceof String subject) || !isUsable(subject)) {
            throw new Problem(HttpStatus.FORBIDDEN, "no_subject", "The token has no usable claim '" + subjectClaim
                    + "'. Have the identity provider send it, or change 'subjectClaim'.");
        }
        if (subjectClaim.equals("email") && "false".equals(String.valueOf(claims.get("email_verified")))) {
            throw new Problem(HttpStatus.FORBIDDEN, "no_subject", "The identity provider has not verified this email.");
        }
        List<String> roles = switch (claim(claims, rolesClaim)) {
            case Collection<?> several -> several.stream().map(String::valueOf).toList();
            // OAuth's scope claims are lists with spaces. A group's name may have spaces of its own.
            case String one -> Set.of("scope", "scp").contains(rolesClaim) ? List.of(one.split(" ")) : List.of(one);
            case null, default -> List.of();
        };
        Grant grant = grants.stream().filter(candidate -> candidate.appliesTo(roles)).findFirst()
                .orElseThrow(() -> new Problem(HttpStatus.FORBIDDEN, "no_grant", "No grant applies to the roles in the"
                        + " claim '" + rolesClaim + "'. Ask the tenant's administrator for access."));
        boolean own = !grant.reachesEverySubject();
        return new Caller(tenantId, keyId, grant.scopes(), grant.instance(), own ? subject : null, null,
                bearer && own && grant.scopes().equals(Set.of(Scope.ANSWER)), Caller.PERSON + subject);
    }

    private static boolean isUsable(String subject) {
        return !subject.isBlank() && subject.length() <= Caller.MAX_ID_LENGTH;
    }

    /** A name is taken whole if it can be, since some claims are named by URLs, and else as a path with dots. */
    private static @Nullable Object claim(Map<?, ?> claims, String name) {
        int dot = name.indexOf('.');
        return !claims.containsKey(name) && dot > 0 && claims.get(name.substring(0, dot)) instanceof Map<?, ?> inner
                ? claim(inner, name.substring(dot + 1))
                : claims.get(name);
    }
}
