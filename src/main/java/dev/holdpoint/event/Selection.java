package dev.holdpoint.event;

import dev.holdpoint.api.Problem;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.PatternMatchUtils;

/**
 * Which events a reader gets. A null or empty part leaves nothing out.
 *
 * @param types exact types, or families such as {@code call.*}
 */
record Selection(@Nullable UUID tenantId, @Nullable String instance, @Nullable String subject,
        @Nullable String conversation, @Nullable UUID callId, List<String> types) {

    static final Selection EVERYTHING = new Selection(null, null, null, null, null, List.of());

    private static final int MAX_TYPES = 100;
    private static final Pattern TYPE = Pattern.compile("[a-z_]{1,40}\\.(\\*|[a-z_.]{1,60})");

    static Selection of(UUID tenantId, @Nullable String instance, @Nullable String subject) {
        return new Selection(tenantId, instance, subject, null, null, List.of());
    }

    /** Whether reading it means passing over other events of its tenant. A call's events have an index of their own. */
    boolean siftsItsTenant() {
        return tenantId != null && callId == null && !equals(of(tenantId, null, null));
    }

    boolean hasType(String type) {
        return types.isEmpty() || types.stream().anyMatch(wanted -> PatternMatchUtils.simpleMatch(wanted, type));
    }

    /** Checks the types that a request names. */
    static List<String> types(@Nullable List<String> named) {
        if (named == null || named.equals(List.of("*"))) {
            return List.of();
        }
        if (named.size() > MAX_TYPES
                || !named.stream().allMatch(type -> type != null && TYPE.matcher(type).matches())) {
            throw Problem.badRequest("Name at most " + MAX_TYPES + " event types, each in full as in 'call.completed'"
                    + " or as a family as in 'input_request.*'.");
        }
        return named.stream().distinct().toList();
    }
}
