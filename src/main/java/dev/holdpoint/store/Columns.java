package dev.holdpoint.store;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns in which objects of one kind go to a statement, each with its name, its type and its value. */
public final class Columns<R> {

    record Column<R>(String name, SqlType type, Function<R, ? extends @Nullable Object> value) {}

    private final List<Column<R>> columns;

    private Columns(List<Column<R>> columns) {
        this.columns = columns;
    }

    public static <R> Columns<R> none() {
        return new Columns<>(List.of());
    }

    public Columns<R> text(String name, Function<R, @Nullable String> value) {
        return with(name, SqlType.TEXT, value);
    }

    public Columns<R> uuid(String name, Function<R, @Nullable UUID> value) {
        return with(name, SqlType.UUID, value);
    }

    public Columns<R> integer(String name, Function<R, @Nullable Integer> value) {
        return with(name, SqlType.INT4, value);
    }

    public Columns<R> bigint(String name, Function<R, @Nullable Long> value) {
        return with(name, SqlType.INT8, value);
    }

    public Columns<R> bool(String name, Function<R, @Nullable Boolean> value) {
        return with(name, SqlType.BOOL, value);
    }

    public Columns<R> bytes(String name, Function<R, byte @Nullable []> value) {
        return with(name, SqlType.BYTEA, value);
    }

    public Columns<R> time(String name, Function<R, @Nullable Instant> value) {
        return with(name, SqlType.TIMESTAMPTZ, value);
    }

    public Columns<R> and(Columns<R> more) {
        return new Columns<>(Stream.concat(columns.stream(), more.columns.stream()).toList());
    }

    /** The same columns, for something that has such an object. */
    public <W> Columns<W> from(Function<W, R> part) {
        return new Columns<>(columns.stream()
                .map(column -> new Column<W>(column.name(), column.type(),
                        whole -> column.value().apply(part.apply(whole))))
                .toList());
    }

    /** As in {@code id, status}. */
    public String names() {
        return each("%s");
    }

    /** The names, each put into the format, as in {@code id = c.id, status = c.status}. */
    public String each(String format) {
        return columns.stream().map(column -> format.formatted(column.name())).collect(Collectors.joining(", "));
    }

    /** One row goes as plain parameters, which PostgreSQL reads fastest. */
    public Rows<R> of(List<R> rows) {
        return new Rows<>(columns, rows, rows.size() == 1);
    }

    /** Any number of rows as one array for each column, so that one statement serves every number. */
    public Rows<R> arraysOf(List<R> rows) {
        return new Rows<>(columns, rows, false);
    }

    private Columns<R> with(String name, SqlType type, Function<R, ? extends @Nullable Object> value) {
        return and(new Columns<>(List.of(new Column<>(name, type, value))));
    }
}
