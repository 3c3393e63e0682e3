package dev.holdpoint.event;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * What a reader has yet to read: every row after {@code head}, and in each gap the rest of that one transaction.
 * Transactions commit out of order, so one that was still open when the reader passed it is kept as a gap. Thus nothing
 * is skipped or repeated, and nobody waits for a slow transaction.
 */
record Cursor(Position head, List<Position> gaps) {

    static final Cursor START = new Cursor(Position.before(0), List.of());

    /** A row's place in the table. */
    record Position(long tx, UUID id) {

        private static final UUID LEAST = new UUID(0, 0);
        private static final UUID GREATEST = new UUID(-1, -1);

        static Position before(long tx) {
            return new Position(tx, LEAST);
        }

        static Position after(long tx) {
            return new Position(tx, GREATEST);
        }
    }

    /** The last transaction that a snapshot shows, and the earlier ones that were open then. */
    record Frontier(long lastTx, List<Long> openTxs) {}

    private static final int MAX_GAPS = 4096;

    /** The cursor of one who has read, in order, all that the snapshot showed up to and including {@code row}. */
    Cursor through(Position row, Frontier frontier) {
        var left = new ArrayList<Position>();
        for (Position gap : gaps) {
            if (gap.tx() > row.tx() || frontier.openTxs().contains(gap.tx())) {
                left.add(gap);
            }
        }
        if (row.tx() < head.tx()) {
            if (!row.equals(Position.after(row.tx()))) {
                left.add(row);
            }
            return new Cursor(head, left);
        }
        frontier.openTxs().stream().filter(tx -> tx > head.tx() && tx < row.tx())
                .forEach(tx -> left.add(Position.before(tx)));
        return new Cursor(row, left);
    }

    /** The cursor of one who has read all that the snapshot showed. */
    Cursor through(Frontier frontier) {
        return through(Position.after(frontier.lastTx()), frontier);
    }

    /** The first transaction, gaps apart, that may have an unread row. */
    long unreadFrom() {
        return head.equals(Position.after(head.tx())) ? head.tx() + 1 : head.tx();
    }

    long oldestUnreadTx() {
        return gaps.stream().mapToLong(Position::tx).min().orElseGet(this::unreadFrom);
    }

    long[] gapTxs() {
        return gaps.stream().mapToLong(Position::tx).toArray();
    }

    String encode() {
        var bytes = ByteBuffer.allocate(25 * (1 + gaps.size()));
        write(head, bytes);
        gaps.forEach(gap -> write(gap, bytes));
        var used = new byte[bytes.position()];
        bytes.get(0, used);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(used);
    }

    static Optional<Cursor> decode(String text) {
        try {
            var bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(text));
            Position head = read(bytes);
            var gaps = new ArrayList<Position>();
            while (bytes.hasRemaining()) {
                gaps.add(read(bytes));
            }
            boolean sound = gaps.size() <= MAX_GAPS && gaps.stream().allMatch(gap -> gap.tx() < head.tx());
            return sound ? Optional.of(new Cursor(head, gaps)) : Optional.empty();
        } catch (IllegalArgumentException | BufferUnderflowException _) {
            return Optional.empty();
        }
    }

    private static void write(Position position, ByteBuffer bytes) {
        bytes.putLong(position.tx());
        if (position.equals(Position.before(position.tx()))) {
            bytes.put((byte) '<');
        } else if (position.equals(Position.after(position.tx()))) {
            bytes.put((byte) '>');
        } else {
            bytes.put((byte) '=').putLong(position.id().getMostSignificantBits())
                    .putLong(position.id().getLeastSignificantBits());
        }
    }

    private static Position read(ByteBuffer bytes) {
        long tx = bytes.getLong();
        return switch (bytes.get()) {
            case '<' -> Position.before(tx);
            case '>' -> Position.after(tx);
            case '=' -> new Position(tx, new UUID(bytes.getLong(), bytes.getLong()));
            default -> throw new IllegalArgumentException("Not a position");
        };
    }
}
