package dev.holdpoint.facade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.protocol.SseEvent;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;

/** The response to one HTTP request: plain JSON, unless something must be sent before the end, and then a stream. */
final class Outlet {

    /** Notifications beyond this many are dropped while a client reads slowly. */
    private static final int BACKLOG = 1000;
    private static final byte[] COMMENT = ":\n\n".getBytes(UTF_8);

    private record Offered(Message message, BooleanSupplier wanted) {}

    private final HttpServletResponse response;
    private final boolean mayStream;
    private final ReentrantLock lock = new ReentrantLock();
    private final Queue<Offered> offered = new LinkedBlockingQueue<>(BACKLOG);
    private final AtomicBoolean draining = new AtomicBoolean();
    private volatile boolean over;
    private boolean streaming;
    private long lastWrite = System.nanoTime();
    private @Nullable String bookmark;

    Outlet(HttpServletRequest request, HttpServletResponse response) {
        this.response = response;
        mayStream = Collections.list(request.getHeaders(HttpHeaders.ACCEPT)).stream()
                .anyMatch(accept -> accept.contains(MediaType.TEXT_EVENT_STREAM_VALUE));
    }

    boolean mayStream() {
        return mayStream;
    }

    /** Whether the client has hung up, or the response is complete. */
    boolean isOver() {
        return over;
    }

    /** Never blocks. Another thread asks whether the message is wanted, and writes it. */
    void offer(Message message, BooleanSupplier wanted) {
        if (mayStream && !over && offered.offer(new Offered(message, wanted)) && draining.compareAndSet(false, true)) {
            Thread.startVirtualThread(() -> inOrder(() -> {}));
        }
    }

    void send(Message message) {
        inOrder(() -> write(message));
    }

    /** From this message on, each event has an id from which any node can resume the stream. */
    void send(Message message, String newBookmark) {
        inOrder(() -> {
            bookmark = newBookmark;
            write(message);
        });
    }

    /** Sends an id without a message. */
    void prime(String firstBookmark) {
        inOrder(() -> {
            if (bookmark == null) {
                bookmark = firstBookmark;
                write((eventId() + "data: \n\n").getBytes(UTF_8));
            }
        });
    }

    /** Writes a comment after that much silence. It keeps proxies patient, and only a write finds out a hang-up. */
    void beat(Duration silence) {
        inOrder(() -> {
            if (mayStream && System.nanoTime() - lastWrite >= silence.toNanos()) {
                write(COMMENT);
            }
        });
    }

    /** A stream that has begun keeps its status. */
    void finish(HttpStatus status, List<Message> responses, boolean asBatch) {
        inOrder(() -> {
            if (streaming) {
                // The last event has no id, so that no client resumes after it.
                bookmark = null;
                responses.forEach(this::write);
            } else if (!over) {
                writeBody(status, responses, asBatch);
            }
            over = true;
        });
    }

    /** Ends all writing: the container reuses the response once its request returns. */
    void close() {
        over = true;
        // Waits for a write that is under way.
        inOrder(() -> {});
    }

    /** Runs after all that was offered has been written, and before anything that is offered meanwhile. */
    void inOrder(Runnable writing) {
        lock.lock();
        try {
            if (lock.getHoldCount() == 1) {
                drain();
            }
            writing.run();
        } finally {
            lock.unlock();
        }
    }

    private void drain() {
        draining.set(false);
        for (Offered next = offered.poll(); next != null && !over; next = offered.poll()) {
            if (next.wanted().getAsBoolean()) {
                write(next.message());
            }
        }
    }

    private void write(Message message) {
        if (bookmark != null) {
            write(eventId().getBytes(UTF_8), SseEvent.frame(message));
        } else {
            write(SseEvent.frame(message));
        }
    }

    private String eventId() {
        return "id: " + Bookmark.eventId(requireNonNull(bookmark)) + "\n";
    }

    private void write(byte[]... parts) {
        if (over) {
            return;
        }
        try {
            if (!streaming) {
                streaming = true;
                response.setContentType(MediaType.TEXT_EVENT_STREAM_VALUE);
                response.setHeader("X-Accel-Buffering", "no");
            }
            for (byte[] part : parts) {
                response.getOutputStream().write(part);
            }
            response.flushBuffer();
            lastWrite = System.nanoTime();
        } catch (IOException _) {
            over = true;
        }
    }

    private void writeBody(HttpStatus status, List<Message> responses, boolean asBatch) {
        if (responses.isEmpty()) {
            response.setStatus(HttpStatus.ACCEPTED.value());
            return;
        }
        byte[] body = asBatch
                ? Json.bytes(responses.stream().map(Message::toJson).toList())
                : responses.getFirst().bytes();
        response.setStatus(status.value());
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.setContentLength(body.length);
        try {
            response.getOutputStream().write(body);
        } catch (IOException _) {
            over = true;
        }
    }
}
