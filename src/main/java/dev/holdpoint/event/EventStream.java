package dev.holdpoint.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdpoint.event.EventLog.Entry;
import dev.holdpoint.event.EventLog.Page;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** The feed as server-sent events. Each frame's id is a cursor, so a reader resumes after any frame, on any node. */
@Component
class EventStream {

    private static final Logger log = LoggerFactory.getLogger(EventStream.class);

    /** Proxies commonly drop a connection that is silent for 30 or 60 seconds. */
    private static final Duration KEEP_ALIVE = Duration.ofSeconds(15);
    private static final int PAGE = 200;

    private final Feed feed;
    private final Changes changes;
    private final JsonMapper json;

    EventStream(Feed feed, Changes changes, JsonMapper json) {
        this.feed = feed;
        this.changes = changes;
        this.json = json;
    }

    /** Blocks until the reader hangs up or loses its right, the database fails or the node stops. */
    void send(Selection selection, Cursor from, BooleanSupplier stillAdmitted, HttpServletResponse response) {
        try (Feed.Follower follower = feed.follow(selection, PAGE)) {
            send(follower, follower.first(from), stillAdmitted, response);
        }
    }

    private void send(Feed.Follower follower, Page<Event> first, BooleanSupplier stillAdmitted,
            HttpServletResponse response) {
        Page<Event> page = first;
        response.setContentType(MediaType.TEXT_EVENT_STREAM_VALUE);
        response.setHeader("X-Accel-Buffering", "no");
        try {
            OutputStream out = response.getOutputStream();
            out.write("retry: 1000\n".getBytes(UTF_8));
            do {
                write(page, out);
                page = follower.after(page, KEEP_ALIVE);
            } while (!changes.areOver() && !Thread.currentThread().isInterrupted() && stillAdmitted.getAsBoolean());
        } catch (IOException | DataAccessException e) {
            log.debug("An event stream ended: {}", e.getClass().getSimpleName());
        }
    }

    private void write(Page<Event> page, OutputStream out) throws IOException {
        var frames = new StringBuilder();
        for (Entry<Event> entry : page.entries()) {
            frames.append("id: ").append(entry.cursor().encode()).append("\ndata: ")
                    .append(json.writeValueAsString(entry.value())).append("\n\n");
        }
        if (frames.isEmpty()) {
            // Without data this moves the reader's cursor and raises no event.
            frames.append("id: ").append(page.next().encode()).append("\n\n");
        }
        out.write(frames.toString().getBytes(UTF_8));
        out.flush();
    }
}
