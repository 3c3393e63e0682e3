package dev.holdpoint.endpoint;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.holdpoint.connector.Fault;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a check found. Each fault's message names its remedy. */
record CheckReport(boolean ok, boolean reachable, @Nullable String protocolVersion, @Nullable JsonNode serverInfo,
        SignInState signIn, @Nullable String signInUrl, @Nullable ToolsByConsent tools, List<Finding> faults) {

    enum SignInState {
        NOT_NEEDED, ACCEPTED, REQUIRED, REJECTED, UNKNOWN;

        @JsonValue
        String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    record ToolsByConsent(List<String> allow, List<String> ask, List<String> deny) {}

    record Finding(String code, String message) {

        static Finding of(Fault fault) {
            return new Finding(fault.code(), fault.message());
        }
    }

    @Override
    public String toString() {
        return "CheckReport[" + ok + "]";
    }
}
