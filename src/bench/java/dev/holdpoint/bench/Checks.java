package dev.holdpoint.bench;

import tools.jackson.databind.JsonNode;

/** A figure counts only if every result behind it was right. */
final class Checks {

    private static final int QUOTED = 600;

    private Checks() {}

    static void text(JsonNode json, String pointer, String expected) {
        if (!expected.equals(json.at(pointer).asString(null))) {
            throw new IllegalStateException(
                    "Expected " + brief(expected) + " at " + pointer + " of " + brief(json.toString()));
        }
    }

    static void count(String what, long expected, long actual) {
        if (expected != actual) {
            throw new IllegalStateException("Expected " + expected + " " + what + " but there were " + actual);
        }
    }

    private static String brief(String text) {
        return text.length() > QUOTED ? text.substring(0, QUOTED) + "…" : text;
    }
}
