package dev.holdpoint.call;

import dev.holdpoint.store.Columns;
import dev.holdpoint.tenancy.Access;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The conditions of a query. Only those that apply are written, so that PostgreSQL picks the index for them. */
final class Where {

    private static final Pattern PLACEHOLDER = Pattern.compile("\\?");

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

    /** The conditions for a {@code KeyedQuery}, whose key is the {@link #values}. */
    String keyedSql() {
        var next = new AtomicInteger();
        return PLACEHOLDER.matcher(sql()).replaceAll(_ -> "k.v" + next.getAndIncrement());
    }

    /** The columns of that key. */
    Columns<List<Object>> key() {
        Columns<List<Object>> key = Columns.none();
        for (int i = 0; i < values.size(); i++) {
            int index = i;
            key = switch (values.get(i)) {
                case UUID _ -> key.uuid("v" + i, all -> (UUID) all.get(index));
                case OffsetDateTime _ -> key.time("v" + i, all -> ((OffsetDateTime) all.get(index)).toInstant());
                default -> key.text("v" + i, all -> (String) all.get(index));
            };
        }
        return key;
    }

    String sql() {
        return String.join(" and ", conditions);
    }

    List<Object> values() {
        return values;
    }
}
