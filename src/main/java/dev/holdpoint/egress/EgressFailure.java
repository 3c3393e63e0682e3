package dev.holdpoint.egress;

import java.io.IOException;
import java.util.Locale;

/** A transfer that brought no whole response. The message names cause and remedy, and has no URL or content. */
public final class EgressFailure extends IOException {

    public enum Kind {
        BLOCKED_ADDRESS, UNREACHABLE, TIMEOUT, CONNECTION_LOST, RESPONSE_TOO_LARGE, CANCELLED
    }

    private final Kind kind;
    private final boolean mayHaveArrived;

    EgressFailure(Kind kind, boolean mayHaveArrived, String message) {
        super(message);
        this.kind = kind;
        this.mayHaveArrived = mayHaveArrived;
    }

    public Kind kind() {
        return kind;
    }

    /** The kind as an error code of the API, such as {@code blocked_address}. */
    public String code() {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    /** False only if the server cannot have received the whole request. */
    public boolean mayHaveArrived() {
        return mayHaveArrived;
    }
}
