package dev.holdpoint.endpoint.oauth;

import java.util.List;

/** What to ask of which authorization server: tokens for this resource, with these scopes. */
public record Terms(AuthorizationServer server, String resource, List<String> scopes) {

    /** Whether a grant on the other terms can be renewed or widened, rather than begun anew. */
    public boolean continues(Terms other) {
        return server.issuer().equals(other.server.issuer()) && resource.equals(other.resource);
    }

    /** Alone, {@code offline_access} would take the place of the server's default scopes. */
    boolean asksOfflineAccess() {
        return server.offersOfflineAccess() && !scopes.isEmpty();
    }

    /** The scopes that a person is asked for. */
    public List<String> scopesWithOfflineAccess() {
        return asksOfflineAccess() ? Scopes.union(scopes, List.of("offline_access")) : scopes;
    }

    @Override
    public String toString() {
        return "Terms";
    }
}
