package dev.holdpoint.bench;

import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Makes large tables out of real rows. What is sealed in a copy never opens. */
record Copies(JdbcClient jdbc) {

    /** Copies the table's oldest row that belongs to a subject, once for each row of the source, with some columns changed to expressions. */
    void add(String table, String source, Map<String, String> changes) {
        List<String> values = jdbc.sql("""
                select column_name from information_schema.columns
                where table_schema = current_schema() and table_name = ? order by ordinal_position""")
                .param(table).query((row, _) -> changes.getOrDefault(row.getString(1), "original." + row.getString(1)))
                .list();
        jdbc.sql("""
                insert into %1$s select %2$s
                from (select * from %1$s where subject is not null order by id limit 1) original, %3$s"""
                .formatted(table, String.join(", ", values), source)).update();
    }

    /** Leaves the database as it is when it has long had these rows. */
    void settle() {
        jdbc.sql("vacuum analyze").update();
        jdbc.sql("checkpoint").update();
    }
}
