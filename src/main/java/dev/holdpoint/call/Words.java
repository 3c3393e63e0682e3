package dev.holdpoint.call;

import dev.holdpoint.api.Problem;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Enum constants as the API and the tables spell them. */
final class Words {

    private Words() {}

    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    static <E extends Enum<E>> E read(Class<E> type, String word) {
        return Enum.valueOf(type, word.toUpperCase(Locale.ROOT));
    }

    /** Reads a word that a client sent as the named parameter. */
    static <E extends Enum<E>> E parse(Class<E> type, String parameter, String word) {
        List<String> known = Arrays.stream(type.getEnumConstants()).map(Words::of).toList();
        if (!known.contains(word)) {
            throw Problem.badRequest("`" + parameter + "` must be one of " + String.join(", ", known) + ".");
        }
        return read(type, word);
    }
}
