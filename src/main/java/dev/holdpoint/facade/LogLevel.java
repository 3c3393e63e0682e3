package dev.holdpoint.facade;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The least severity of the log messages that a client wants. */
enum LogLevel {

    DEBUG, INFO, NOTICE, WARNING, ERROR, CRITICAL, ALERT, EMERGENCY, NONE;

    static Optional<LogLevel> of(JsonNode word) {
        return Arrays.stream(values())
                .filter(level -> level != NONE && level.name().toLowerCase(Locale.ROOT).equals(word.asString("")))
                .findFirst();
    }

    boolean admits(JsonNode log) {
        return of(log.path("level")).orElse(INFO).compareTo(this) >= 0;
    }
}
