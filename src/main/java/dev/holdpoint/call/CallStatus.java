package dev.holdpoint.call;

import com.fasterxml.jackson.annotation.JsonValue;

public enum CallStatus {
    WORKING, INPUT_REQUIRED, COMPLETED, DENIED, CANCELLED, EXPIRED, FAILED, OUTCOME_UNKNOWN;

    public boolean hasEnded() {
        return this != WORKING && this != INPUT_REQUIRED;
    }

    @JsonValue
    public String word() {
        return Words.of(this);
    }
}
