package dev.holdpoint.event;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.api.Problem;
import dev.holdpoint.event.EventLog.Page;
import dev.holdpoint.store.Lane;
import java.time.Duration;
import java.util.ArrayList;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A tenant's events, read from a cursor and waited for. */
@Component
class Feed {

    private final Lane woken = new Lane(4);
    private final EventLog log;
    private final Watchers watchers;

    Feed(EventLog log, Watchers watchers) {
        this.log = log;
        this.watchers = watchers;
    }

    Cursor cursor(@Nullable String after) {
        return switch (after == null ? "" : after.strip()) {
            case "" -> Cursor.START;
            case "now" -> log.end();
            case String text -> Cursor.decode(text).orElseThrow(() -> Problem.badRequest("The cursor is not from this"
                    + " feed. Send the 'next' of the page before, the last 'id:' of a stream, or 'now'."));
        };
    }

    /** Returns as soon as there is an event, and an empty page after {@code wait}. */
    Page<Event> read(Selection selection, Cursor from, int limit, Duration wait) {
        return await(selection, from, wait, cursor -> fill(selection, cursor, limit));
    }

    /** As {@link #read}, but a reader that is far behind gets a page for each statement, be it an empty one. */
    Page<Event> step(Selection selection, Cursor from, int limit, Duration wait) {
        return await(selection, from, wait, cursor -> log.read(selection, cursor, limit));
    }

    private Page<Event> await(Selection selection, Cursor from, Duration wait, Function<Cursor, Page<Event>> read) {
        long deadline = System.nanoTime() + wait.toNanos();
        try (Watch watch = watchers.watch(topic(selection))) {
            Page<Event> page = read.apply(from);
            long left;
            while (page.entries().isEmpty() && !page.full() && (left = deadline - System.nanoTime()) > 0
                    && watch.await(Duration.ofNanos(left))) {
                Cursor next = page.next();
                page = woken.get(() -> read.apply(next));
            }
            return page;
        }
    }

    /** Reads to the limit or the end, in as many statements as that takes. */
    private Page<Event> fill(Selection selection, Cursor from, int limit) {
        Page<Event> page = log.read(selection, from, limit);
        var entries = new ArrayList<>(page.entries());
        while (page.full() && entries.size() < limit) {
            page = log.read(selection, page.next(), limit - entries.size());
            entries.addAll(page.entries());
        }
        return new Page<>(entries, page.next(), page.full());
    }

    private static long topic(Selection selection) {
        UUID callId = selection.callId();
        return callId != null
                ? Topics.call(callId)
                : Topics.feed(requireNonNull(selection.tenantId()), selection.instance(), selection.subject(),
                        selection.conversation());
    }
}
