package dev.holdpoint.chaos;

import java.util.Locale;

/** The ways in which a call can go. Each is a tool of the {@link CountingServer}, at one of its endpoints. */
enum Kind {
    PLAIN("modern"),
    APPROVAL("modern"),
    ROUND("modern"),
    TASK("modern"),
    LEGACY_PLAIN("legacy"),
    IN_BAND("legacy"),
    IN_BAND_IMPATIENT("legacy"),
    IN_BAND_RESUMABLE("resumable"),
    LINK("legacy"),
    LEGACY_TASK("legacy");

    private final String endpoint;

    Kind(String endpoint) {
        this.endpoint = endpoint;
    }

    static Kind of(String tool) {
        return valueOf(tool.toUpperCase(Locale.ROOT));
    }

    String endpoint() {
        return endpoint;
    }

    String tool() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean needsAPerson() {
        return this != PLAIN && this != LEGACY_PLAIN;
    }
}
