package dev.holdpoint.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.holdpoint.protocol.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The stream of one legacy request. Its tool writes on when the reader has gone. */
final class Frames {

    private final String name = UUID.randomUUID().toString();
    private final List<String> frames = new ArrayList<>();
    private final boolean resumable;
    private boolean ended;

    Frames(boolean resumable) {
        this.resumable = resumable;
        if (resumable) {
            add("");
        }
    }

    String name() {
        return name;
    }

    synchronized void send(Message message) {
        add(message.toJson().toString());
        if (message instanceof Message.Response) {
            end();
        }
    }

    synchronized void end() {
        ended = true;
        notifyAll();
    }

    private synchronized void add(String data) {
        frames.add((resumable ? "id: " + name + "/" + frames.size() + "\n" : "") + "data: " + data + "\n\n");
        notifyAll();
    }

    void pour(HttpExchange into, int first) throws IOException {
        into.getResponseHeaders().set("Content-Type", "text/event-stream");
        into.sendResponseHeaders(200, 0);
        into.getResponseBody().flush();
        String frame;
        for (int next = first; (frame = await(next)) != null; next++) {
            into.getResponseBody().write(frame.getBytes(UTF_8));
            into.getResponseBody().flush();
        }
    }

    private synchronized String await(int index) throws IOException {
        try {
            while (index >= frames.size() && !ended) {
                wait();
            }
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
        return index < frames.size() ? frames.get(index) : null;
    }
}
