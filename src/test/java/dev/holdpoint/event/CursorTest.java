package dev.holdpoint.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.event.Cursor.Frontier;
import dev.holdpoint.event.Cursor.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A model of the table, in which transactions begin, commit and roll back in any order while a reader pages. */
class CursorTest {

    private static final Comparator<Position> ORDER = Comparator.comparingLong(Position::tx)
            .thenComparing(position -> position.id().getLeastSignificantBits(), Long::compareUnsigned);

    @Property(seed = "1", tries = 1000)
    void readsEveryCommittedRowOnce(@ForAll long seed) {
        var random = new Random(seed);
        var open = new ArrayList<Long>();
        var table = new TreeSet<>(ORDER);
        var read = new ArrayList<Position>();
        Cursor cursor = Cursor.START;
        for (long step = 1; step <= 60; step++) {
            int move = random.nextInt(3);
            if (move == 0) {
                open.add(step);
            } else if (move == 1 && !open.isEmpty()) {
                long tx = open.remove(random.nextInt(open.size()));
                for (int row = random.nextInt(4); row > 0; row--) {
                    table.add(new Position(tx, new UUID(0, row)));
                }
            } else {
                cursor = Cursor.decode(page(cursor, table, open, 1 + random.nextInt(3), read).encode()).orElseThrow();
            }
        }
        Cursor end = page(cursor, table, List.of(), Integer.MAX_VALUE, read);

        assertThat(read).containsExactlyInAnyOrderElementsOf(table);
        assertThat(end.gaps()).allMatch(gap -> table.isEmpty() || gap.tx() > table.last().tx());
    }

    private static Cursor page(Cursor from, SortedSet<Position> table, List<Long> open, int limit,
            List<Position> read) {
        long last = table.isEmpty() ? 0 : table.last().tx();
        var frontier = new Frontier(last, open.stream().filter(tx -> tx < last).toList());
        List<Position> rows = table.stream().filter(row -> ORDER.compare(row, from.head()) > 0
                || from.gaps().stream().anyMatch(gap -> gap.tx() == row.tx() && ORDER.compare(row, gap) > 0))
                .limit(limit).toList();
        read.addAll(rows);
        return rows.size() == limit ? from.through(rows.getLast(), frontier) : from.through(frontier);
    }
}
