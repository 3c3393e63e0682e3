package dev.holdpoint.call;

import com.fasterxml.jackson.annotation.JsonValue;

public enum RequestStatus {
    PENDING, ACCEPTED, DECLINED, CANCELLED, EXPIRED, WITHDRAWN;

    @JsonValue
    public String word() {
        return Words.of(this);
    }
}
