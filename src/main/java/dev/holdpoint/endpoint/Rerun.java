package dev.holdpoint.endpoint;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Whether a call may run again from the start, when its answer comes after the server stopped waiting. */
public enum Rerun {
    CONFIRM, ALWAYS, NEVER;

    @JsonValue
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
