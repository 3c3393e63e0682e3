package dev.holdpoint.endpoint.oauth;

import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Finds the authorization server of an MCP server (RFC 9728, RFC 8414), and the scopes to ask it for. */
@Component
public class Discovery {

    /** Unless {@code described} by metadata, its issuers are the two spellings of the server's origin. */
    private record Resource(String id, List<String> issuers, List<String> scopes, boolean described) {}

    private final OAuthHttp http;

    Discovery(OAuthHttp http) {
        this.http = http;
    }

    /** The scopes of the grant at hand, {@code held}, are kept as long as the issuer stays the same. */
    public Terms terms(URI server, Challenge challenge, ClientSettings settings, @Nullable Terms held) {
        Resource resource = resource(server, challenge);
        var found = new Terms(authorizationServer(resource, issuer(resource, settings, held)), resource.id(),
                List.of());
        List<String> scopes = Scopes.union(settings.scopes(), challenge.scopes());
        if (held != null && found.continues(held)) {
            scopes = Scopes.union(held.scopes(), scopes);
        }
        return new Terms(found.server(), found.resource(), scopes.isEmpty() ? resource.scopes() : scopes);
    }

    private Resource resource(URI server, Challenge challenge) {
        String named = challenge.resourceMetadata();
        JsonNode metadata = first(named == null
                ? WellKnown.resourceMetadata(server)
                : List.of(WellKnown.url(named, "resource_metadata")), "resource");
        if (metadata == null) {
            // Revision 2025-03-26 had no resource metadata: the server's own origin was the issuer.
            return new Resource(WellKnown.canonical(server), WellKnown.rootIssuers(server), List.of(), false);
        }
        String id = metadata.path("resource").asString("");
        if (!WellKnown.covers(WellKnown.url(id, "resource"), server)) {
            throw new OAuthFailure(OAuthFailure.MISCONFIGURED, "The server's OAuth metadata describes another resource "
                    + "than the endpoint's URL, so no token is requested. Register the URL that the metadata names.");
        }
        return new Resource(id, AuthorizationServer.strings(metadata.path("authorization_servers")),
                AuthorizationServer.strings(metadata.path("scopes_supported")), true);
    }

    private static String issuer(Resource resource, ClientSettings settings, @Nullable Terms held) {
        String bound = settings.issuer();
        if (bound != null && !resource.issuers().contains(bound)) {
            throw new OAuthFailure(OAuthFailure.MISCONFIGURED, "The server does not name the authorization server that "
                    + "this endpoint's OAuth client belongs to. Set the credential again, for its present issuer.");
        }
        if (resource.issuers().isEmpty()) {
            throw new OAuthFailure(OAuthFailure.NOT_OFFERED,
                    "The server's OAuth metadata names no authorization server. Set a bearer or headers credential.");
        }
        if (bound != null) {
            return bound;
        }
        return held != null && resource.issuers().contains(held.server().issuer())
                ? held.server().issuer()
                : resource.issuers().getFirst();
    }

    private AuthorizationServer authorizationServer(Resource resource, String issuer) {
        JsonNode metadata = first(WellKnown.serverMetadata(WellKnown.url(issuer, "authorization server")), "issuer");
        if (metadata == null) {
            throw new OAuthFailure(OAuthFailure.NOT_OFFERED, "The server wants a credential, and no OAuth metadata "
                    + "was found to sign in with. Set a bearer or headers credential on the endpoint.");
        }
        // Where no metadata spelled the issuer, its own spelling holds: that is what it will send as iss.
        String own = metadata.path("issuer").asString("");
        boolean respelled = !resource.described() && resource.issuers().contains(own);
        return AuthorizationServer.read(respelled ? own : issuer, metadata);
    }

    /** Many sites answer any path with 200, so a document counts only if it has its one required field. */
    private @Nullable JsonNode first(List<URI> candidates, String requiredField) {
        return candidates.stream().map(http::get)
                .filter(answer -> answer.isSuccess() && answer.body().path(requiredField).isString())
                .findFirst().map(OAuthHttp.Answer::body).orElse(null);
    }
}
