package dev.holdpoint.call;

import dev.holdpoint.store.Columns;
import dev.holdpoint.tenancy.Access;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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

    /**
     * Turns a query with these conditions into one that runs for many sets of values, which {@link #columns} binds.
     * Each row has the position of its set, from 1, as {@code n}.
     */
    static String forEachOf(String query) {
        var names = new ArrayList<String>();
        String correlated = PLACEHOLDER.matcher(query).replaceAll(_ -> {
            names.add("v" + names.size());
            return "k." + names.getLast();
        });
        return "select k.n, found.* from unnest(" + String.join(", ", Collections.nCopies(names.size(), "?"))
                + ") with ordinality as k (" + String.join(", ", names) + ", n), lateral (" + correlated + ") found";
    }

    static Columns<Where> columns(List<Where> alike) {
        Columns<Where> columns = Columns.of(alike);
        List<Object> first = alike.getFirst().values;
        IntStream.range(0, first.size()).forEach(i -> {
            switch (first.get(i)) {
                case UUID _ -> columns.uuid(where -> (UUID) where.values.get(i));
                case OffsetDateTime _ -> columns.time(where -> ((OffsetDateTime) where.values.get(i)).toInstant());
                default -> columns.text(where -> (String) where.values.get(i));
            }
        });
        return columns;
    }

    String sql() {
        return String.join(" and ", conditions);
    }

    List<Object> values() {
        return values;
    }
}
