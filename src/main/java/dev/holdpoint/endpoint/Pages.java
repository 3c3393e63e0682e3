package dev.holdpoint.endpoint;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Texts;
import java.util.List;
import java.util.function.Function;
import org.springframework.data.domain.Limit;

/** Pages through a repository. */
final class Pages {

    private static final int MAX_CURSOR = 256;

    private Pages() {}

    static <R, T> Page<T> read(Paging paging, Function<Limit, List<R>> query, Function<R, T> view,
            Function<T, Object> cursor) {
        return Page.of(query.apply(Limit.of(paging.limit() + 1)).stream().map(view).toList(), paging, cursor);
    }

    static String afterName(Paging paging) {
        return requireNonNullElse(Texts.optional("cursor", paging.cursor(), MAX_CURSOR), "");
    }
}
