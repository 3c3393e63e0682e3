package dev.holdpoint.event;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link Selection} as conditions on the event table, each of which begins with "and". */
record Filter(String sql, Map<String, Object> parameters) {

    static Filter of(Selection selection) {
        var parameters = new HashMap<String, Object>();
        String sql = equal("tenant_id", selection.tenantId(), parameters)
                + equal("instance", selection.instance(), parameters)
                + equal("subject", selection.subject(), parameters)
                + equal("conversation", selection.conversation(), parameters)
                + equal("call_id", selection.callId(), parameters);
        if (selection.types().isEmpty()) {
            return new Filter(sql, parameters);
        }
        parameters.put("types", selection.types().toArray(String[]::new));
        return new Filter(sql + " and array[type, split_part(type, '.', 1) || '.*'] && :types::text[]", parameters);
    }

    private static String equal(String column, @Nullable Object value, Map<String, Object> parameters) {
        if (value == null) {
            return "";
        }
        parameters.put(column, value);
        // With "=" the planner would drop tenant_id from the order, and could then walk the primary key.
        return (column.equals("tenant_id") ? " and %1$s between :%1$s and :%1$s" : " and %1$s = :%1$s")
                .formatted(column);
    }
}
