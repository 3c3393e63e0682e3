package dev.holdpoint.form;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A server's pattern, matched by RE2 in time linear in the text. RE2 has no lookahead, but the usual kind, right after
 * {@code ^}, is just one more pattern that must or must not match there.
 */
final class BoundedPattern {

    private record Condition(Pattern pattern, boolean wanted) {}

    /** Compiling costs about as much as matching this many characters. */
    private static final int COMPILE_COST = 50;

    private final List<Re2Source.Part> parts;
    private final long size;

    private BoundedPattern(Re2Source source) {
        this.parts = source.parts();
        this.size = source.size();
    }

    /** Null if the pattern is beyond RE2 or too large. Then only the server checks it. */
    static @Nullable BoundedPattern of(String pattern) {
        Re2Source source = Re2Source.translate(pattern);
        return source == null ? null : new BoundedPattern(source);
    }

    /** The most work that {@link #allows} can take. */
    long steps(String text) {
        return size * (text.length() + COMPILE_COST);
    }

    boolean allows(String text) {
        var conditions = new ArrayList<Condition>();
        try {
            parts.forEach(part -> conditions.add(new Condition(Pattern.compile(part.regex()), part.wanted())));
        } catch (PatternSyntaxException _) {
            return true;
        }
        return conditions.stream().allMatch(each -> each.pattern().matcher(text).find() == each.wanted());
    }
}
