package dev.holdpoint.api;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One page of a list, with the cursor of the next if there is one. */
public record Page<T>(List<T> items, @Nullable String next) {

    /** Cuts a page from rows that were read with {@code limit + 1}: the extra row shows that more follow. */
    public static <T> Page<T> of(List<T> rows, Paging paging, Function<T, Object> cursor) {
        if (rows.size() <= paging.limit()) {
            return new Page<>(rows, null);
        }
        List<T> items = rows.subList(0, paging.limit());
        return new Page<>(items, cursor.apply(items.getLast()).toString());
    }
}
