package dev.holdpoint.responses;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import java.util.regex.Pattern;

/** What an MCP tool is called in front of a model, where a name is at most 64 letters, digits, '_' and '-'. */
final class FunctionNames {

    static final String SEPARATOR = "__";

    private static final int MAX_LENGTH = 64;
    private static final int HASH_LENGTH = 8;
    private static final Pattern FORBIDDEN = Pattern.compile("[^A-Za-z0-9_-]");

    private FunctionNames() {}

    /** Depends on nothing else, so a replayed call keeps its name whichever tools are on offer by then. */
    static String of(String label, String tool) {
        String name = label + SEPARATOR + tool;
        String safe = FORBIDDEN.matcher(name).replaceAll("_");
        if (safe.equals(name) && name.length() <= MAX_LENGTH) {
            return name;
        }
        return safe.substring(0, Math.min(safe.length(), MAX_LENGTH - HASH_LENGTH - 1)) + "_"
                + UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString().substring(0, HASH_LENGTH);
    }
}
