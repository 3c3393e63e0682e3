package dev.holdpoint.api;

import org.jspecify.annotations.Nullable;

/** Checks the short strings of a request: titles, subjects and the like. */
public final class Texts {

    private Texts() {}

    public static String required(String field, @Nullable String value, int maxLength) {
        if (value == null) {
            throw Problem.badRequest("'" + field + "' is required.");
        }
        if (value.isBlank() || value.length() > maxLength) {
            throw Problem.badRequest("'" + field + "' must have 1 to " + maxLength + " characters and not be blank.");
        }
        // The database would refuse a NUL, and store half a surrogate pair as a question mark.
        if (value.codePoints().anyMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)) {
            throw Problem.badRequest("'" + field + "' holds a NUL or half a surrogate pair. Send well-formed text.");
        }
        return value;
    }

    public static @Nullable String optional(String field, @Nullable String value, int maxLength) {
        return value == null ? null : required(field, value, maxLength);
    }
}
