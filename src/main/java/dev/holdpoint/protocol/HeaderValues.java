package dev.holdpoint.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Optional;

/** How revision 2026-07-28 puts any text into {@code Mcp-Name} and {@code Mcp-Param-*} headers. */
public final class HeaderValues {

    private static final String PREFIX = "=?base64?";
    private static final String SUFFIX = "?=";

    private HeaderValues() {}

    public static String encode(String text) {
        boolean plain = text.chars().allMatch(c -> c >= 0x20 && c <= 0x7E) && text.equals(text.strip());
        return plain && !isEncoded(text)
                ? text
                : PREFIX + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + SUFFIX;
    }

    /** Throws {@link IllegalArgumentException} if what stands between the markers is not Base64. */
    public static String decode(String header) {
        if (!isEncoded(header)) {
            return header;
        }
        String encoded = header.substring(PREFIX.length(), header.length() - SUFFIX.length());
        return new String(Base64.getDecoder().decode(encoded), UTF_8);
    }

    /** As {@link #decode}, for a client's header. Empty if it is neither printable ASCII nor well encoded. */
    public static Optional<String> read(String header) {
        try {
            return header.chars().allMatch(c -> c >= 0x20 && c <= 0x7E)
                    ? Optional.of(decode(header))
                    : Optional.empty();
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    private static boolean isEncoded(String value) {
        return value.length() >= PREFIX.length() + SUFFIX.length() && value.startsWith(PREFIX)
                && value.endsWith(SUFFIX);
    }
}
