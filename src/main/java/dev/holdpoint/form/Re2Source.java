package dev.holdpoint.form;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites an ECMAScript pattern for RE2, and measures it with its repeats written out. RE2/J writes them out too, with
 * no limit of its own, so {@code ((a{999}){999}){999}} would fill the heap.
 */
final class Re2Source {

    /** A text must match {@code regex} if it is wanted, and otherwise must not. */
    record Part(String regex, boolean wanted) {}

    private static final int MAX_LENGTH = 4096;
    private static final int MAX_SIZE = 3000;
    private static final int MAX_DEPTH = 32;

    /** ECMAScript's white space is wider than RE2's. */
    private static final String SPACE = "\\s\\v\\p{Z}\\x{FEFF}";
    private static final Pattern REPEAT = Pattern.compile("\\{(\\d{1,9})(?:,(\\d{0,9}))?}");
    private static final Pattern GROUP_START = Pattern.compile("\\((?:\\?:|\\?P?<\\w+>|(?!\\?))");
    private static final Pattern LOOKAHEAD = Pattern.compile("\\(\\?([=!])");
    private static final Pattern CODE_POINT = Pattern
            .compile("\\\\u(?:(?![dD][89a-fA-F])(\\p{XDigit}{4})|\\{(\\p{XDigit}{1,6})})");

    /** The escapes that mean the same to both. */
    private static final Pattern ESCAPE = Pattern
            .compile("\\\\(?:[dDwWbBfnrtvA\\p{Punct} ]|x\\p{XDigit}{2}|[pP]\\{\\w+})");

    private static final class Unsupported extends Exception {
        private static final long serialVersionUID = 1;
    }

    private final String source;
    private final List<Part> parts = new ArrayList<>();
    private final StringBuilder out = new StringBuilder();
    private int at;
    private long size;

    private Re2Source(String source) {
        this.source = source;
    }

    static @Nullable Re2Source translate(String pattern) {
        var translation = new Re2Source(pattern);
        try {
            require(pattern.length() <= MAX_LENGTH);
            translation.readAll();
            return translation;
        } catch (Unsupported _) {
            return null;
        }
    }

    List<Part> parts() {
        return parts;
    }

    long size() {
        return size;
    }

    private void readAll() throws Unsupported {
        String anchor = skip('^') ? "^" : "";
        for (Matcher ahead; !anchor.isEmpty() && (ahead = take(LOOKAHEAD)) != null;) {
            size += group(1);
            parts.add(new Part(anchor + out, ahead.group(1).equals("=")));
            out.setLength(0);
        }
        size += 1 + sequence(0);
        require(at == source.length() && size <= MAX_SIZE);
        parts.add(new Part(anchor + out, true));
    }

    /** Reads up to the end of the enclosing group, and returns the size. */
    private long sequence(int depth) throws Unsupported {
        long total = 0;
        long last = 0;
        while (at < source.length() && source.charAt(at) != ')') {
            // In "^(?=a)b|c" the lookahead binds only the first branch.
            require(source.charAt(at) != '|' || depth > 0 || parts.isEmpty());
            Matcher repeat = take(REPEAT);
            if (repeat != null) {
                String most = repeat.group(2) == null || repeat.group(2).isEmpty() ? repeat.group(1) : repeat.group(2);
                long repeated = last * Math.max(1, Long.parseLong(most));
                out.append(repeat.group());
                total += repeated - last + 1;
                last = repeated + 1;
            } else {
                boolean quantifier = "*+?".indexOf(source.charAt(at)) >= 0;
                long atom = atom(depth);
                total += atom;
                last = quantifier ? last + atom : atom;
            }
            require(total <= MAX_SIZE);
        }
        return total;
    }

    private long atom(int depth) throws Unsupported {
        switch (source.charAt(at)) {
            case '(' -> {
                require(take(GROUP_START) != null);
                return group(depth + 1);
            }
            case '[' -> characterClass();
            case '\\' -> escape(false);
            default -> out.append(source.charAt(at++));
        }
        return 1;
    }

    private long group(int depth) throws Unsupported {
        require(depth <= MAX_DEPTH);
        out.append("(?:");
        long inner = sequence(depth);
        require(skip(')'));
        out.append(')');
        return inner + 1;
    }

    private void characterClass() throws Unsupported {
        at++;
        out.append(skip('^') ? "[^" : "[");
        // ECMAScript reads "[]" as empty, where Python and RE2 read on.
        require(!skip(']'));
        while (!skip(']')) {
            require(at < source.length() && !source.startsWith("[:", at));
            if (source.charAt(at) == '\\') {
                escape(true);
            } else {
                out.append(source.charAt(at++));
            }
        }
        out.append(']');
    }

    private void escape(boolean inClass) throws Unsupported {
        Matcher match;
        if (source.startsWith("\\s", at)) {
            out.append(inClass ? SPACE : "[" + SPACE + "]");
            at += 2;
        } else if (source.startsWith("\\S", at)) {
            out.append(inClass ? "\\S" : "[^" + SPACE + "]");
            at += 2;
        } else if ((match = take(CODE_POINT)) != null) {
            out.append("\\x{").append(match.group(match.group(1) == null ? 2 : 1)).append('}');
        } else if ((match = take(ESCAPE)) != null) {
            out.append(match.group());
        } else {
            throw new Unsupported();
        }
    }

    private boolean skip(char expected) {
        boolean found = at < source.length() && source.charAt(at) == expected;
        at += found ? 1 : 0;
        return found;
    }

    private @Nullable Matcher take(Pattern token) {
        Matcher match = token.matcher(source).region(at, source.length());
        if (!match.lookingAt()) {
            return null;
        }
        at = match.end();
        return match;
    }

    private static void require(boolean supported) throws Unsupported {
        if (!supported) {
            throw new Unsupported();
        }
    }
}
