package dev.holdpoint.endpoint;

import dev.holdpoint.api.Problem;
import java.net.URI;
import java.net.URISyntaxException;

/** Reads and shows a server's URL, which may hold a secret and so appears in no message. */
public final class ServerUrl {

    private static final int MAX_LENGTH = 8192;

    private ServerUrl() {}

    public static URI parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw Problem.badRequest("url is longer than %d characters.".formatted(MAX_LENGTH));
        }
        if (text.endsWith("?…")) {
            throw Problem.badRequest("url ends in '?…', which stands for a hidden query. Give the whole URL.");
        }
        URI url = absolute(text);
        if (url.getRawUserInfo() != null) {
            throw Problem.badRequest("url must not hold a user name or password. Set a credential instead.");
        }
        if (url.getRawFragment() != null) {
            throw Problem.badRequest("url must not have a fragment. Remove the '#' and what follows it.");
        }
        return url;
    }

    /** A query is where servers most often take a key. */
    public static String shown(URI url) {
        String text = url.toString();
        return url.getRawQuery() == null ? text : text.substring(0, text.indexOf('?')) + "?…";
    }

    private static URI absolute(String text) {
        try {
            var url = new URI(new URI(text).toASCIIString());
            boolean web = "https".equalsIgnoreCase(url.getScheme()) || "http".equalsIgnoreCase(url.getScheme());
            if (web && url.getHost() != null && url.getPort() <= 0xFFFF) {
                return url;
            }
        } catch (URISyntaxException e) {
            throw Problem
                    .badRequest("url is not a valid URL: %s at position %d.".formatted(e.getReason(), e.getIndex()));
        }
        throw Problem.badRequest("url must be an http or https URL such as https://mcp.example.com/mcp. "
                + "Its host may hold only ASCII letters, digits, hyphens and dots.");
    }
}
