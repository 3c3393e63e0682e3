package dev.holdpoint.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.PreparedStatementSetter;

/** Binds rows as one array for each column, in order, for a statement that reads them with {@code unnest}. */
public final class Columns<R> implements PreparedStatementSetter {

    private record Column(String type, @Nullable Object[] values) {}

    private final List<R> rows;
    private final List<Column> columns;

    private Columns(List<R> rows, List<Column> columns) {
        this.rows = rows;
        this.columns = columns;
    }

    public static <R> Columns<R> of(List<R> rows) {
        return new Columns<>(rows, new ArrayList<>());
    }

    /** A select list that reads one array for each name. With many columns it is cheaper than a function scan. */
    public static String unnest(String commaSeparatedNames) {
        return commaSeparatedNames.replaceAll("\\w+", "unnest(?) as $0");
    }

    /** Goes on to the statement's next {@code unnest}. */
    public <N> Columns<N> and(List<N> nextRows) {
        return new Columns<>(nextRows, columns);
    }

    public Columns<R> text(Function<R, @Nullable String> value) {
        return add("text", new String[rows.size()], value);
    }

    public Columns<R> uuid(Function<R, @Nullable UUID> value) {
        return add("uuid", new UUID[rows.size()], value);
    }

    public Columns<R> integer(Function<R, @Nullable Integer> value) {
        return add("int4", new Integer[rows.size()], value);
    }

    public Columns<R> bool(Function<R, @Nullable Boolean> value) {
        return add("bool", new Boolean[rows.size()], value);
    }

    public Columns<R> bytes(Function<R, byte @Nullable []> value) {
        return add("bytea", new byte[rows.size()][], value);
    }

    public Columns<R> time(Function<R, @Nullable Instant> value) {
        return add("timestamptz", new Instant[rows.size()], value);
    }

    private Columns<R> add(String type, @Nullable Object[] values, Function<R, ? extends @Nullable Object> value) {
        for (int i = 0; i < values.length; i++) {
            values[i] = value.apply(rows.get(i));
        }
        columns.add(new Column(type, values));
        return this;
    }

    @Override
    public void setValues(PreparedStatement statement) throws SQLException {
        Connection connection = statement.getConnection();
        for (int i = 0; i < columns.size(); i++) {
            statement.setArray(i + 1, connection.createArrayOf(columns.get(i).type(), columns.get(i).values()));
        }
    }
}
