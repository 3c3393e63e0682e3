package dev.holdpoint.api;

import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A controller argument: the {@code limit} and {@code cursor} of a list. */
public record Paging(int limit, @Nullable String cursor) {

    static final int DEFAULT_LIMIT = 100;
    static final int MAX_LIMIT = 1000;

    public Paging {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw badLimit();
        }
    }

    public static Paging parse(@Nullable String limit, @Nullable String cursor) {
        try {
            return new Paging(limit == null ? DEFAULT_LIMIT : Integer.parseInt(limit.strip()),
                    cursor == null || cursor.isBlank() ? null : cursor.strip());
        } catch (NumberFormatException _) {
            throw badLimit();
        }
    }

    /** The cursor of a list that is ordered by id. */
    public @Nullable UUID after() {
        try {
            return cursor == null ? null : UUID.fromString(cursor);
        } catch (IllegalArgumentException _) {
            throw Problem.badRequest("'cursor' is not from this list. Send the 'next' of the page before.");
        }
    }

    /** As {@link #after}, with an id that sorts before all others for the first page. */
    public UUID afterOrFirst() {
        return Objects.requireNonNullElse(after(), new UUID(0, 0));
    }

    private static Problem badLimit() {
        return Problem.badRequest("'limit' must be a whole number from 1 to " + MAX_LIMIT + ".");
    }
}
