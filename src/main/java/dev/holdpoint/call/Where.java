package dev.holdpoint.call;

import dev.holdpoint.tenancy.Access;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The conditions of a query. Only those that apply are written, so that PostgreSQL picks the index for them. */
final class Where {

    private final List<String> conditions = new ArrayList<>();
    private final List<Object> values = new ArrayList<>();

    /** The rows of a table that the caller may see, narrowed to the subject and conversation that it names. */
    static Where within(Access access, String table, @Nullable String subject, @Nullable String conversation) {
        return new Where()
                .and(table + ".tenant_id = ?", access.tenantId())
                .and(table + ".instance = ?", access.instance())
                .and(table + ".subject = ?", access.subject(subject))
                .and(table + ".conversation = ?", access.conversation(conversation));
    }

    Where and(String condition) {
        conditions.add(condition);
        return this;
    }

    /** Left out when the value is null. */
    Where and(String condition, @Nullable Object value) {
        if (value != null) {
            conditions.add(condition);
            values.add(value instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : value);
        }
        return this;
    }

    String sql() {
        return String.join(" and ", conditions);
    }

    List<Object> values() {
        return values;
    }
}
