package dev.holdpoint.call;

import dev.holdpoint.api.Texts;
import org.jspecify.annotations.Nullable;

/** The caller's own names for things. They are stored in the clear, so that lists can filter by them. */
final class Labels {

    private static final int MAX_LENGTH = 256;

    private Labels() {}

    static @Nullable String checked(String field, @Nullable String label) {
        return Texts.optional(field, label, MAX_LENGTH);
    }

    static String required(String field, @Nullable String label) {
        return Texts.required(field, label, MAX_LENGTH);
    }
}
