package dev.holdpoint.responses;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdpoint.protocol.Json;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.springframework.http.MediaType;
import tools.jackson.databind.node.ObjectNode;

/** A response as server-sent events. */
final class ClientStream implements Listener, AutoCloseable {

    /** A person may take a minute to answer, and proxies drop a connection that is silent for half of one. */
    private static final Duration KEEP_ALIVE = Duration.ofSeconds(15);

    private final HttpServletResponse response;
    private final CountDownLatch closed = new CountDownLatch(1);
    private ByteArrayOutputStream unsent = new ByteArrayOutputStream();
    private int sequence;
    private boolean open;
    private boolean gone;

    ClientStream(HttpServletResponse response) {
        this.response = response;
    }

    @Override
    public synchronized void send(ObjectNode event) {
        // The type is the model server's text, and a line break in it would begin another field.
        unsent.writeBytes(("event: " + Items.type(event).replace('\n', ' ').replace('\r', ' ') + "\ndata: ")
                .getBytes(UTF_8));
        unsent.writeBytes(Json.bytes(event.put("sequence_number", sequence++)));
        write("\n\n");
    }

    @Override
    public synchronized void open() {
        if (!open) {
            open = true;
            response.setContentType(MediaType.TEXT_EVENT_STREAM_VALUE);
            response.setHeader("X-Accel-Buffering", "no");
            write("");
            Thread.startVirtualThread(this::keepAlive);
        }
    }

    @Override
    public synchronized boolean isOpen() {
        return open;
    }

    @Override
    public synchronized void requirePresent() {
        if (gone) {
            throw new Gone();
        }
    }

    /** Nothing is written after this, when the container may have given the response to another request. */
    @Override
    public synchronized void close() {
        gone = true;
        closed.countDown();
    }

    private void keepAlive() {
        try {
            while (!closed.await(KEEP_ALIVE.toSeconds(), TimeUnit.SECONDS)) {
                write(": keep-alive\n\n");
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void write(String text) {
        unsent.writeBytes(text.getBytes(UTF_8));
        if (!open) {
            return;
        }
        try {
            if (!gone) {
                unsent.writeTo(response.getOutputStream());
                response.flushBuffer();
            }
        } catch (IOException _) {
            gone = true;
        }
        // A reset would keep the room of the largest event for as long as the stream lasts.
        unsent = new ByteArrayOutputStream();
    }
}
