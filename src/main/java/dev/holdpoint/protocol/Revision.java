package dev.holdpoint.protocol;

import java.util.Arrays;
import java.util.Optional;

/** The revisions of MCP that have the Streamable HTTP transport, oldest first. */
public enum Revision {
    V2025_03_26("2025-03-26"), V2025_06_18("2025-06-18"), V2025_11_25("2025-11-25"), V2026_07_28("2026-07-28");

    private final String id;

    Revision(String id) {
        this.id = id;
    }

    public static Optional<Revision> of(String id) {
        return Arrays.stream(values()).filter(revision -> revision.id.equals(id)).findFirst();
    }

    public String id() {
        return id;
    }

    /** A legacy revision begins with {@code initialize}, has sessions, and lets the server send requests. */
    public boolean isLegacy() {
        return this != V2026_07_28;
    }
}
