package dev.holdpoint.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A call's trace id is whatever its caller chose; a server gets it in the W3C form. */
public final class TraceIds {

    private static final Pattern W3C = Pattern.compile("(?!0{32})[0-9a-f]{32}");
    private static final Pattern TRACEPARENT = Pattern.compile("[0-9a-f]{2}-(" + W3C + ")-[0-9a-f]{16}-.+");

    private TraceIds() {}

    static String random() {
        byte[] bytes = new byte[16];
        ThreadLocalRandom.current().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** The trace that a {@code traceparent} names. W3C Trace Context has a malformed one ignored. */
    public static @Nullable String in(@Nullable String traceparent) {
        Matcher parts = TRACEPARENT.matcher(requireNonNullElse(traceparent, ""));
        return parts.matches() ? parts.group(1) : null;
    }

    public static String onTheWire(String traceId) {
        return W3C.matcher(traceId).matches()
                ? traceId
                : UUID.nameUUIDFromBytes(traceId.getBytes(UTF_8)).toString().replace("-", "");
    }
}
