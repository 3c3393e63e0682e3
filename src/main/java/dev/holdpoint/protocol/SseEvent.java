package dev.holdpoint.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One frame of an event stream, with the fields that it had. A frame may have an id or a retry and no data. */
public record SseEvent(@Nullable String id, String type, byte[] data, @Nullable Duration retry) {

    public static final String DEFAULT_TYPE = "message";

    /** The frame that carries a message. Compact JSON has no line break, so it is one data line. */
    public static byte[] frame(Message message) {
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        frame.writeBytes("event: message\ndata: ".getBytes(UTF_8));
        frame.writeBytes(message.bytes());
        frame.writeBytes("\n\n".getBytes(UTF_8));
        return frame.toByteArray();
    }
}
