package dev.holdpoint.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads an event stream (WHATWG HTML, "Interpreting an event stream") from bytes that arrive in any pieces. Between
 * frames it holds no buffer, so an idle stream costs next to nothing.
 */
public final class SseParser {

    private static final byte[] NOTHING = {};
    private static final byte[] BOM = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final Pattern MILLIS = Pattern.compile("[0-9]{1,15}");

    private final int maxFrameBytes;

    private @Nullable ByteArrayOutputStream partialLine;
    private boolean atStart = true;
    private boolean afterCarriageReturn;

    private final List<byte[]> dataLines = new ArrayList<>(1);
    private long dataBytes;
    private @Nullable String id;
    private String type = SseEvent.DEFAULT_TYPE;
    private @Nullable Duration retry;

    public SseParser(int maxFrameBytes) {
        this.maxFrameBytes = maxFrameBytes;
    }

    /** The frames that these bytes complete. Throws {@link MalformedMessage} at a frame over the limit. */
    public List<SseEvent> feed(byte[] bytes, int offset, int length) {
        List<SseEvent> events = new ArrayList<>(1);
        int lineStart = offset;
        int end = offset + length;
        for (int i = offset; i < end; i++) {
            byte b = bytes[i];
            if (b == '\n' && afterCarriageReturn) {
                lineStart = i + 1;
            } else if (b == '\n' || b == '\r') {
                endLine(bytes, lineStart, i, events);
                lineStart = i + 1;
            }
            afterCarriageReturn = b == '\r';
        }
        if (lineStart < end) {
            keep(bytes, lineStart, end);
        }
        return events;
    }

    /** How much of an unfinished frame is held. */
    public long keptBytes() {
        return dataBytes + (partialLine == null ? 0 : partialLine.size());
    }

    private ByteArrayOutputStream keep(byte[] bytes, int from, int to) {
        if (partialLine == null) {
            partialLine = new ByteArrayOutputStream();
        }
        requireRoom((long) partialLine.size() + to - from);
        partialLine.write(bytes, from, to - from);
        return partialLine;
    }

    private void endLine(byte[] bytes, int from, int to, List<SseEvent> events) {
        if (partialLine != null) {
            byte[] whole = keep(bytes, from, to).toByteArray();
            partialLine = null;
            endLine(whole, 0, whole.length, events);
            return;
        }
        requireRoom(to - from);
        boolean marked = atStart && Arrays.equals(bytes, from, Math.min(to, from + BOM.length), BOM, 0, BOM.length);
        atStart = false;
        int start = marked ? from + BOM.length : from;
        if (start == to) {
            endFrame(events);
        } else {
            field(bytes, start, to);
        }
    }

    private void field(byte[] line, int from, int to) {
        int colon = from;
        while (colon < to && line[colon] != ':') {
            colon++;
        }
        int value = Math.min(to, colon + 1 < to && line[colon + 1] == ' ' ? colon + 2 : colon + 1);
        String name = new String(line, from, colon - from, UTF_8);
        if (name.equals("data")) {
            dataLines.add(Arrays.copyOfRange(line, value, to));
            dataBytes += to - from;
            return;
        }
        String text = new String(line, value, to - value, UTF_8);
        if (name.equals("event")) {
            type = text.isEmpty() ? SseEvent.DEFAULT_TYPE : text;
        } else if (name.equals("id") && text.indexOf('\0') < 0) {
            id = text;
        } else if (name.equals("retry") && MILLIS.matcher(text).matches()) {
            retry = Duration.ofMillis(Long.parseLong(text));
        }
    }

    private void endFrame(List<SseEvent> events) {
        if (!dataLines.isEmpty() || id != null || retry != null) {
            events.add(new SseEvent(id, type, data(), retry));
        }
        dataLines.clear();
        dataBytes = 0;
        id = null;
        type = SseEvent.DEFAULT_TYPE;
        retry = null;
    }

    private byte[] data() {
        if (dataLines.size() <= 1) {
            return dataLines.isEmpty() ? NOTHING : dataLines.getFirst();
        }
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        joined.writeBytes(dataLines.getFirst());
        for (byte[] line : dataLines.subList(1, dataLines.size())) {
            joined.write('\n');
            joined.writeBytes(line);
        }
        return joined.toByteArray();
    }

    private void requireRoom(long lineBytes) {
        if (dataBytes + lineBytes > maxFrameBytes) {
            throw new MalformedMessage(ErrorCodes.PARSE_ERROR,
                    "an event of more than " + maxFrameBytes + " bytes (HOLDPOINT_EGRESS_MAX_RESPONSE)");
        }
    }
}
