package dev.holdpoint.event;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.api.Problem;
import dev.holdpoint.event.EventLog.Page;
import dev.holdpoint.store.Lane;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A tenant's events, read from a cursor and waited for. */
@Component
class Feed {

    private final Lane woken = new Lane(4);
    private final Lane idle = new Lane(1);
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
        long deadline = System.nanoTime() + wait.toNanos();
        try (Watch watch = watchers.watch(topic(selection))) {
            return await(watch, deadline, fill(selection, from, limit), cursor -> fill(selection, cursor, limit));
        }
    }

    /** Reads page after page, for a stream. One that is far behind gets a page for each stride, be it an empty one. */
    final class Follower implements AutoCloseable {

        private final Watch watch;
        private final Function<Cursor, Page<Event>> read;

        private Follower(Selection selection, int limit) {
            watch = watchers.watch(topic(selection));
            read = cursor -> log.read(selection, cursor, limit);
        }

        Page<Event> first(Cursor from) {
            return read.apply(from);
        }

        /** Returns as soon as there is an event, and an empty page after {@code wait}. */
        Page<Event> after(Page<Event> last, Duration wait) {
            if (last.full()) {
                return read.apply(last.next());
            }
            Page<Event> page = await(watch, System.nanoTime() + wait.toNanos(), nothingAfter(last), read);
            return isNews(page) ? page : idle.ifFree(() -> keepUp(page.next())).orElse(page);
        }

        /** Passes over some of what others wrote meanwhile, so that the next wake-up has less of that to do. */
        private Page<Event> keepUp(Cursor from) {
            Page<Event> page = read.apply(from);
            return page.entries().isEmpty() ? nothingAfter(page) : page;
        }

        @Override
        public void close() {
            watch.close();
        }
    }

    Follower follow(Selection selection, int limit) {
        return new Follower(selection, limit);
    }

    private Page<Event> await(Watch watch, long deadline, Page<Event> known, Function<Cursor, Page<Event>> read) {
        Page<Event> page = known;
        long left;
        while (!isNews(page) && (left = deadline - System.nanoTime()) > 0 && watch.await(Duration.ofNanos(left))) {
            Cursor next = page.next();
            page = woken.get(() -> read.apply(next));
        }
        return page;
    }

    private static boolean isNews(Page<Event> page) {
        return page.full() || !page.entries().isEmpty();
    }

    private static Page<Event> nothingAfter(Page<Event> page) {
        return new Page<>(List.of(), page.next(), false);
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
