package dev.holdpoint.endpoint;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.api.Problem;
import dev.holdpoint.egress.Egress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Pattern;

/** Reads and shows a server's URL, which may hold a secret and so appears in no message. */
public final class ServerUrl {

    private static final int MAX_LENGTH = 8192;
    private static final Pattern PORT = Pattern.compile(":\\d*$");

    private ServerUrl() {}

    public static URI parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw Problem.badRequest("url is longer than %d characters.".formatted(MAX_LENGTH));
        }
        if (text.endsWith("?…")) {
            throw Problem.badRequest("url ends in '?…', which stands for a hidden query. Give the whole URL.");
        }
        URI url = wellFormed(text);
        String authority = requireNonNullElse(url.getRawAuthority(), "");
        if (authority.contains("@")) {
            throw Problem.badRequest("url must not hold a user name or password. Set a credential instead.");
        }
        if (!Egress.isWebAddress(url) || authority.contains("%")) {
            throw Problem.badRequest("url must be an http or https URL such as https://mcp.example.com/mcp, "
                    + "with a host name in ASCII (xn-- for an international one).");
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

    /** Not {@code getHost}, which is null for a name with an underscore, as containers often have. */
    static String host(URI url) {
        return PORT.matcher(url.getRawAuthority()).replaceFirst("");
    }

    private static URI wellFormed(String text) {
        try {
            return new URI(new URI(text).toASCIIString());
        } catch (URISyntaxException e) {
            throw Problem
                    .badRequest("url is not a valid URL: %s at position %d.".formatted(e.getReason(), e.getIndex()));
        }
    }
}
