package dev.holdpoint.bench;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;

/** The forms of the tool {@code confirm}, whose fields are named f0, f1 and so on. */
final class Forms {

    private static final String VALUE = "yes";

    private Forms() {}

    /** An object that has the same JSON for each field. */
    static String of(int fields, String json) {
        return IntStream.range(0, fields).mapToObj(i -> "\"f" + i + "\":" + json).collect(joining(",", "{", "}"));
    }

    static String filledIn(int fields) {
        return of(fields, '"' + VALUE + '"');
    }

    static String messageFor(String text) {
        return "Go ahead with " + text + "?";
    }

    /** What the tool returns for a form that was {@link #filledIn}. */
    static String resultFor(String text, int fields) {
        return text + VALUE.repeat(fields);
    }
}
