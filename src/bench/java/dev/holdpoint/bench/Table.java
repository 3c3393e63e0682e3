package dev.holdpoint.bench;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A Markdown table whose first column is a name and whose others are figures. */
final class Table {

    private final List<String> lines = new ArrayList<>();

    Table(String... headings) {
        row((Object[]) headings);
        lines.add("|---|" + "--:|".repeat(headings.length - 1));
    }

    Table row(Object... cells) {
        lines.add(Arrays.stream(cells).map(Table::format).collect(joining(" | ", "| ", " |")));
        return this;
    }

    void print(String title) {
        System.out.println("### " + title + "\n\n" + String.join("\n", lines) + "\n");
    }

    /** Numbers keep about three digits. What was not measured is not a number, and is left blank. */
    static String format(Object cell) {
        return switch (cell) {
            case Double number when number.isNaN() -> "";
            case Double number when Math.abs(number) < 10 -> String.format(Locale.ROOT, "%.2f", number);
            case Double number when Math.abs(number) < 100 -> String.format(Locale.ROOT, "%.1f", number);
            case Number number -> String.format(Locale.ROOT, "%,d", Math.round(number.doubleValue()));
            default -> cell.toString();
        };
    }
}
