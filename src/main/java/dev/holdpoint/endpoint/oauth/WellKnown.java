package dev.holdpoint.endpoint.oauth;

import dev.holdpoint.egress.Egress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/** Where metadata is looked for, in the order that MCP prescribes. */
final class WellKnown {

    private WellKnown() {}

    static List<URI> resourceMetadata(URI server) {
        String root = origin(server) + "/.well-known/oauth-protected-resource";
        return urls(root + path(server), root);
    }

    static List<URI> serverMetadata(URI issuer) {
        String origin = origin(issuer);
        String path = path(issuer);
        return urls(origin + "/.well-known/oauth-authorization-server" + path,
                origin + "/.well-known/openid-configuration" + path,
                origin + path + "/.well-known/openid-configuration");
    }

    /** The two spellings of an issuer at the root of this URL's origin. Their metadata is in the same place. */
    static List<String> rootIssuers(URI url) {
        return List.of(origin(url), origin(url) + "/");
    }

    /** Whether tokens for {@code resource} are meant for {@code server}: it is that URL, or a path above it. */
    static boolean covers(URI resource, URI server) {
        return origin(resource).equals(origin(server)) && (path(server) + "/").startsWith(path(resource) + "/");
    }

    /** Without the query, which may hold a secret. */
    static String canonical(URI server) {
        return origin(server) + path(server);
    }

    static String origin(URI url) {
        String scheme = url.getScheme().toLowerCase(Locale.ROOT);
        String authority = url.getRawAuthority().toLowerCase(Locale.ROOT);
        return scheme + "://" + authority.replaceFirst(scheme.equals("https") ? ":443$" : ":80$", "");
    }

    /** Reads a URL that a server sent. A browser may be led there, so no other scheme passes. */
    static URI url(String text, String name) {
        try {
            var url = new URI(text);
            if (Egress.isWebAddress(url) && url.getRawFragment() == null) {
                return url;
            }
            throw notUrl(name);
        } catch (URISyntaxException _) {
            throw notUrl(name);
        }
    }

    private static OAuthFailure notUrl(String name) {
        return new OAuthFailure(OAuthFailure.MISCONFIGURED,
                "The %s in the server's OAuth metadata is not a plain http or https URL. Its operator must correct it."
                        .formatted(name));
    }

    private static String path(URI url) {
        return StringUtils.trimTrailingCharacter(url.getRawPath(), '/');
    }

    private static List<URI> urls(String... candidates) {
        return Stream.of(candidates).distinct().map(URI::create).toList();
    }
}
