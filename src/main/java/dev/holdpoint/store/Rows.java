package dev.holdpoint.store;

import dev.holdpoint.store.Columns.Column;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.PreparedStatementSetter;

/** Objects on their way into a statement, which reads them as it would a table. */
public final class Rows<R> implements PreparedStatementSetter {

    /** Rows of the same columns and shape have the same {@link #select}. */
    public enum Shape {
        NONE, ONE, ARRAYS
    }

    private final List<Column<R>> columns;
    private final List<R> rows;
    private final boolean one;

    Rows(List<Column<R>> columns, List<R> rows, boolean one) {
        this.columns = columns;
        this.rows = rows;
        this.one = one;
    }

    public Shape shape() {
        return one ? Shape.ONE : rows.isEmpty() ? Shape.NONE : Shape.ARRAYS;
    }

    /** The query that yields the rows. With many columns, {@code unnest} is cheaper here than as a function scan. */
    public String select() {
        String form = one ? "?::%s as %s" : "unnest(?::%s[]) as %s";
        return columns.stream().map(column -> form.formatted(column.type().sqlName(), column.name()))
                .collect(Collectors.joining(", ", "select ", ""));
    }

    /** For a statement with no other parameters. */
    @Override
    public void setValues(PreparedStatement statement) throws SQLException {
        bind(statement, 0);
    }

    /** Sets the parameters of {@link #select}, which follow that many others, and returns how many are set by then. */
    int bind(PreparedStatement statement, int before) throws SQLException {
        int position = before;
        for (Column<R> column : columns) {
            if (one) {
                column.type().bind(statement, ++position, column.value().apply(rows.getFirst()));
            } else {
                column.type().bindArray(statement, ++position, rows, column.value());
            }
        }
        return position;
    }
}
