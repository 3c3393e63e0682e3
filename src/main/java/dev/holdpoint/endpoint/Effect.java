package dev.holdpoint.endpoint;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What consent says about running a tool. */
public enum Effect {
    ALLOW, ASK, DENY;

    @JsonValue
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
