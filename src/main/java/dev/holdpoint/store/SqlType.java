package dev.holdpoint.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How the values of a column are bound. */
enum SqlType {

    TEXT, UUID, INT4, INT8, BOOL, BYTEA, TIMESTAMPTZ;

    private final String sqlName = name().toLowerCase(Locale.ROOT);

    String sqlName() {
        return sqlName;
    }

    /** A null goes with the type that the driver gives a value, or it would prepare the statement anew. */
    void bind(PreparedStatement statement, int position, @Nullable Object value) throws SQLException {
        switch (value) {
            case null -> statement.setNull(position, Types.OTHER, this == TEXT ? "varchar" : sqlName);
            case Instant time -> statement.setObject(position, time.atOffset(ZoneOffset.UTC));
            default -> statement.setObject(position, value);
        }
    }

    <R> void bindArray(PreparedStatement statement, int position, List<R> rows,
            Function<R, ? extends @Nullable Object> value) throws SQLException {
        @Nullable
        Object[] values = switch (this) {
            case TEXT -> new String[rows.size()];
            case INT4 -> new Integer[rows.size()];
            case INT8 -> new Long[rows.size()];
            case BOOL -> new Boolean[rows.size()];
            case BYTEA -> new byte[rows.size()][];
            case UUID, TIMESTAMPTZ -> new Object[rows.size()];
        };
        for (int i = 0; i < values.length; i++) {
            values[i] = value.apply(rows.get(i));
        }
        Connection connection = statement.getConnection();
        statement.setArray(position, switch (this) {
            case UUID -> BinaryArrays.ofIds(connection, values);
            case TIMESTAMPTZ -> BinaryArrays.ofTimes(connection, values);
            default -> connection.createArrayOf(sqlName, values);
        });
    }
}
