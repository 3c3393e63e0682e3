package dev.holdpoint.egress;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.egress.EgressFailure.Kind;
import dev.holdpoint.memory.Room;
import dev.holdpoint.memory.Share;
import dev.holdpoint.time.Alarm;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.HttpEntityWrapper;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.io.Closer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StreamUtils;

/** One request and its streaming response. One thread sends and reads; any thread may {@link #cancel}. */
public final class Transfer implements AutoCloseable {

    private static final String ATTRIBUTE = Transfer.class.getName();
    private static final Duration DRAIN_TIME = Duration.ofSeconds(1);
    private static final int BYTES_BETWEEN_RESTS = 128 * 1024;
    private static final Duration REST = Duration.ofNanos(500_000);

    private final CloseableHttpClient client;
    private final int maxBytes;
    private final HttpUriRequestBase request;
    private final Duration timeout;
    private final Turn turn;
    private final AtomicReference<@Nullable Alarm> deadline = new AtomicReference<>();

    private Runnable onWritten = () -> {};
    private @Nullable ClassicHttpResponse response;
    private InputStream content = InputStream.nullInputStream();
    private int readSinceRest;
    private boolean connected;
    private boolean cutShort;
    private boolean draining;
    private volatile boolean expired;

    Transfer(CloseableHttpClient client, int maxBytes, Room room, Outbound outbound) {
        this.client = client;
        this.maxBytes = maxBytes;
        this.timeout = outbound.timeout();
        turn = new Turn(room, String.valueOf(outbound.url().getRawAuthority()));
        request = new HttpUriRequestBase(outbound.method(), outbound.url());
        outbound.headers().forEach(request::setHeader);
        byte[] body = outbound.body();
        if (body != null) {
            request.setEntity(new Body(body));
        }
    }

    static Transfer of(HttpContext context) {
        return (Transfer) context.getAttribute(ATTRIBUTE);
    }

    /** Runs on the sending thread once the whole body is on a connection, before any response is awaited. */
    public Transfer whenWritten(Runnable action) {
        onWritten = action;
        return this;
    }

    /** Sends the request and waits for the head of the response. */
    public Transfer send() throws EgressFailure {
        HttpClientContext context = HttpClientContext.create();
        context.setAttribute(ATTRIBUTE, this);
        limit(timeout);
        try {
            if (!Egress.isWebAddress(request.getScheme(), request.getAuthority())) {
                throw new PermittedAddresses.Blocked();
            }
            response = client.executeOpen(null, request, context);
            HttpEntity entity = response.getEntity();
            if (entity != null) {
                content = entity.getContent();
            }
            return this;
        } catch (IOException | IllegalStateException e) {
            // HttpClient reports a cancel between two of its steps as an illegal state.
            throw failure(e);
        }
    }

    public int status() {
        return requireNonNull(response).getCode();
    }

    /** Repeated headers are joined with commas. */
    public @Nullable String header(String name) {
        Header[] values = requireNonNull(response).getHeaders(name);
        return switch (values.length) {
            case 0 -> null;
            case 1 -> values[0].getValue();
            default -> Arrays.stream(values).map(Header::getValue).collect(Collectors.joining(", "));
        };
    }

    public boolean isEventStream() {
        String type = header("Content-Type");
        return type != null && type.toLowerCase(Locale.ROOT).startsWith("text/event-stream");
    }

    /** The next bytes of a stream, as they come: their number, or -1 at the end. The reader bounds what it keeps. */
    public int read(byte[] buffer) throws EgressFailure {
        restIfDue();
        try {
            int length = content.read(buffer);
            readSinceRest += Math.max(length, 0);
            return length;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Says that the stream's reader keeps this many bytes of one event. If that is much, waits for room. */
    public void keeping(long bytes) throws EgressFailure {
        if (bytes > Turn.FREE_BYTES) {
            awaitRoom(maxBytes);
        }
    }

    /** The room taken for what was last read, if any. The caller closes it; otherwise it ends with the transfer. */
    public @Nullable Share handOverRoom() {
        return turn.handOver();
    }

    /** The whole body, within the size limit. */
    public byte[] bytes() throws EgressFailure {
        HttpEntity entity = requireNonNull(response).getEntity();
        long declared = entity == null ? 0 : entity.getContentLength();
        if (declared <= maxBytes) {
            try {
                byte[] body = declared < 0 ? readToEnd() : readExactly((int) declared);
                if (content.read() < 0 && body.length <= maxBytes) {
                    return body;
                }
            } catch (EgressFailure e) {
                throw e;
            } catch (IOException e) {
                throw failure(e);
            }
        }
        throw new EgressFailure(Kind.RESPONSE_TOO_LARGE, true, "The server's response is larger than " + maxBytes
                + " bytes. Ask for less, or raise HOLDPOINT_EGRESS_MAX_RESPONSE.");
    }

    Fetched fetched() throws EgressFailure {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Header header : requireNonNull(response).getHeaders()) {
            headers.merge(header.getName(), header.getValue(), (first, next) -> first + ", " + next);
        }
        return new Fetched(status(), headers, bytes());
    }

    /** Replaces the deadline. Null lifts it, for a stream that is held for as long as somebody wants it. */
    public void limit(@Nullable Duration fromNow) {
        Alarm earlier = deadline.getAndSet(fromNow == null ? null : Alarm.after(fromNow, this::expire));
        if (earlier != null) {
            earlier.close();
        }
    }

    /** Ends the transfer at once, from any thread. One that has not begun will send nothing. */
    public void cancel() {
        request.cancel();
    }

    /** As {@link #close}, for a stream whose end is due: awaits that in the background, to keep the connection. */
    public void finish() {
        draining = true;
        limit(DRAIN_TIME);
        Thread.startVirtualThread(() -> {
            try {
                content.skipNBytes(maxBytes);
            } catch (IOException _) {
                // The usual way out: the stream ended, which gave its connection back.
            }
            discard();
        });
    }

    /** Never blocks. The connection is used again only if the body was read to its end. */
    @Override
    public void close() {
        if (!draining) {
            discard();
        }
    }

    void connected() {
        connected = true;
    }

    private void expire() {
        expired = true;
        cancel();
    }

    /**
     * A virtual thread keeps its core until it blocks, and the reader of a flood never does. A yield would not do: it
     * can hand the core back and forth between the reader and the thread that it feeds.
     */
    private void restIfDue() {
        if (readSinceRest >= BYTES_BETWEEN_RESTS) {
            readSinceRest = 0;
            LockSupport.parkNanos(REST.toNanos());
        }
    }

    private byte[] readExactly(int length) throws IOException {
        if (length > Turn.FREE_BYTES) {
            awaitRoom(length);
        }
        return content.readNBytes(length);
    }

    /** Reads one byte past the limit at most. */
    private byte[] readToEnd() throws IOException {
        byte[] head = content.readNBytes((int) Math.min(Turn.FREE_BYTES, maxBytes) + 1);
        if (head.length <= Turn.FREE_BYTES) {
            return head;
        }
        awaitRoom(maxBytes);
        return new SequenceInputStream(new ByteArrayInputStream(head), StreamUtils.nonClosing(content))
                .readNBytes(maxBytes + 1);
    }

    private void awaitRoom(long bytes) throws EgressFailure {
        turn.await(bytes, () -> request.isCancelled() || Thread.currentThread().isInterrupted(), this::expire);
        if (request.isCancelled() || Thread.currentThread().isInterrupted()) {
            throw failure(new InterruptedIOException());
        }
    }

    private void discard() {
        turn.end();
        limit(null);
        request.cancel();
        Closer.closeQuietly(response);
    }

    private EgressFailure failure(Exception cause) {
        boolean arrived = connected && !cutShort;
        boolean cancelled = request.isCancelled();
        discard();
        if (expired && connected) {
            return new EgressFailure(Kind.TIMEOUT, arrived, "The server did not respond in time.");
        }
        if (cancelled && !expired) {
            return new EgressFailure(Kind.CANCELLED, arrived, "The request was cancelled.");
        }
        if (connected) {
            return new EgressFailure(Kind.CONNECTION_LOST, arrived, arrived
                    ? "The connection to the server broke before its response was complete."
                    : "The server closed the connection before it had the whole request, which may be too large for it.");
        }
        return switch (cause) {
            case PermittedAddresses.Blocked _ -> new EgressFailure(Kind.BLOCKED_ADDRESS, false,
                    "Only public https addresses are allowed. To reach a private address or use plain http,"
                            + " the operator must add its range to HOLDPOINT_EGRESS_ALLOW.");
            case UnknownHostException _ -> unreachable("The server's host name does not resolve. Check the URL.");
            case SSLException _ -> unreachable("The TLS handshake with the server failed. Check that it speaks https"
                    + " and that its certificate is valid for its name and trusted by this JVM.");
            default -> unreachable("No connection to the server could be made. Check the URL and that it is running.");
        };
    }

    private static EgressFailure unreachable(String message) {
        return new EgressFailure(Kind.UNREACHABLE, false, message);
    }

    private final class Body extends HttpEntityWrapper {

        Body(byte[] bytes) {
            super(new ByteArrayEntity(bytes, null));
        }

        @Override
        public void writeTo(OutputStream out) throws IOException {
            try {
                super.writeTo(out);
                out.flush();
            } catch (IOException e) {
                // Our own cancel may have come after the last byte. The server's close did not.
                cutShort = !request.isCancelled();
                throw e;
            }
            onWritten.run();
        }
    }
}
