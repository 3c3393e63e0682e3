package dev.holdpoint.egress;

import java.util.Map;

/** A response that was read whole. Header names are in any case; repeated headers are joined with commas. */
public record Fetched(int status, Map<String, String> headers, byte[] body) {

    public boolean isSuccess() {
        return status / 100 == 2;
    }

    @Override
    public String toString() {
        return "Fetched[" + status + "]";
    }
}
