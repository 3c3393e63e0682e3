package dev.holdpoint.endpoint;

import dev.holdpoint.api.Problem;
import dev.holdpoint.vault.SecretFiles;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks that what a person pasted can be sent in a header, and cannot become anything else. */
public final class Pasted {

    private static final int MAX_HEADERS = 32;
    private static final int MAX_LENGTH = 16_384;
    private static final Pattern NAME = Pattern.compile("[-!#$%&'*+.^_`|~0-9A-Za-z]{1,128}");
    private static final Pattern VALUE = Pattern.compile("[\\x20-\\x7E]{1," + MAX_LENGTH + "}");
    private static final Pattern OURS = Pattern.compile(
            "host|accept|accept-encoding|content-(type|length|encoding)|transfer-encoding|connection|keep-alive|upgrade"
                    + "|te|trailer|expect|last-event-id|mcp-(session-id|protocol-version|method|name|param-.*)",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern SCHEME = Pattern.compile("^Bearer +", Pattern.CASE_INSENSITIVE);

    private Pasted() {}

    /** People often paste the header's whole value. */
    public static String token(@Nullable String token, String what) {
        return SCHEME.matcher(line(token, what)).replaceFirst("");
    }

    static Map<String, String> headers(@Nullable Map<String, @Nullable String> headers) {
        if (headers == null || headers.isEmpty() || headers.size() > MAX_HEADERS) {
            throw Problem.badRequest("headers must hold 1 to %d headers.".formatted(MAX_HEADERS));
        }
        var checked = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        headers.forEach((given, value) -> {
            String name = name(given);
            if (checked.put(name, line(value, "The header " + name)) != null) {
                throw Problem.badRequest("The header %s is given twice. Names ignore case.".formatted(name));
            }
        });
        return checked;
    }

    public static String line(@Nullable String pasted, String what) {
        String value = pasted == null ? "" : SecretFiles.trim(pasted);
        if (!VALUE.matcher(value).matches()) {
            throw Problem.badRequest(
                    "%s must be 1 to %d printable ASCII characters on one line.".formatted(what, MAX_LENGTH));
        }
        return value;
    }

    private static String name(String pasted) {
        String name = SecretFiles.trim(pasted);
        if (!NAME.matcher(name).matches()) {
            throw Problem.badRequest("A header's name must be an HTTP token such as X-Api-Key, without a colon.");
        }
        if (OURS.matcher(name).matches()) {
            throw Problem.badRequest("The header %s belongs to the protocol. Leave it out.".formatted(name));
        }
        return name;
    }
}
