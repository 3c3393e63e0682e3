package dev.holdpoint.endpoint.oauth;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Scopes as OAuth writes them: one string, divided by spaces. */
final class Scopes {

    private Scopes() {}

    static List<String> parse(@Nullable String text) {
        return union(List.of(StringUtils.tokenizeToStringArray(text, " ")), List.of());
    }

    static List<String> union(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }
}
