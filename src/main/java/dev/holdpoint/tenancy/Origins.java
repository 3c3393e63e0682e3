package dev.holdpoint.tenancy;

import java.net.IDN;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Web origins, in the spelling of a browser's {@code Origin} header. */
final class Origins {

    private static final Pattern ORIGIN = Pattern
            .compile("(https?)://([\\p{L}\\p{M}\\p{N}._-]{1,253}|\\[[0-9a-f:.]{2,45}])(?::([1-9]\\d{0,4}))?/?");

    private Origins() {}

    /** Takes an origin as people type it: in any case, with its default port or a trailing slash. */
    static Optional<String> parse(String typed) {
        Matcher parts = ORIGIN.matcher(typed.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return Optional.empty();
        }
        String scheme = parts.group(1);
        String port = parts.group(3);
        boolean usualPort = port == null || port.equals(scheme.equals("https") ? "443" : "80");
        try {
            return Optional.of(scheme + "://" + IDN.toASCII(parts.group(2)) + (usualPort ? "" : ":" + port));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }
}
