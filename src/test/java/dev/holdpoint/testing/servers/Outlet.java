package dev.holdpoint.testing.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdpoint.protocol.Message;
import dev.holdpoint.protocol.SseEvent;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** One stream of a legacy session. What is sent while nobody is connected is lost, unless the stream is resumed. */
final class Outlet {

    private final String name = UUID.randomUUID().toString();
    private final List<byte[]> frames = new ArrayList<>();
    private final boolean numbered;

    private Received connection;

    Outlet(boolean numbered) {
        this.numbered = numbered;
    }

    /** False if the client that was connected is still there. */
    synchronized boolean connect(Received request) {
        // The first write to a closed connection succeeds, and only the second fails.
        if (connection != null && connection.write(":\n\n".getBytes(UTF_8))
                && connection.write(":\n\n".getBytes(UTF_8))) {
            return false;
        }
        connection = request;
        request.write(new byte[0]);
        return true;
    }

    synchronized boolean isConnected() {
        return connection != null;
    }

    synchronized void prime() {
        write("data: \n\n".getBytes(UTF_8));
    }

    synchronized void send(Message message) {
        write(SseEvent.frame(message));
    }

    /** False if the id is not of this stream. */
    synchronized boolean resume(Received request, String lastEventId) {
        if (!lastEventId.startsWith(name)) {
            return false;
        }
        cut();
        // In one write, since a client takes a silence for the replay's end.
        var replay = new ByteArrayOutputStream();
        frames.subList(Integer.parseInt(lastEventId.substring(name.length() + 1)) + 1, frames.size())
                .forEach(replay::writeBytes);
        connection = request;
        request.write(replay.toByteArray());
        return true;
    }

    synchronized void cut() {
        if (connection != null) {
            connection.hangUp();
            connection = null;
        }
    }

    private void write(byte[] frame) {
        byte[] whole = frame;
        if (numbered) {
            whole = ("id: " + name + "_" + frames.size() + "\n" + new String(frame, UTF_8)).getBytes(UTF_8);
            frames.add(whole);
        }
        if (connection != null) {
            connection.write(whole);
        }
    }
}
