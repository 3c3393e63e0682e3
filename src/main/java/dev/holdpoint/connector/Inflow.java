package dev.holdpoint.connector;

import dev.holdpoint.egress.EgressFailure;
import dev.holdpoint.egress.Transfer;
import dev.holdpoint.memory.Share;
import dev.holdpoint.protocol.MalformedMessage;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.protocol.SseEvent;
import dev.holdpoint.protocol.SseParser;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The messages of one HTTP response, whether it is a JSON body or an event stream. */
final class Inflow implements AutoCloseable {

    /** One event of a stream, or the whole of a JSON body. An event that only primes a stream has no messages. */
    record Frame(@Nullable String id, @Nullable Duration retry, List<Message> messages) {}

    /** Takes what the server says before its response. */
    interface Aside {
        void heard(Message message) throws Halt;
    }

    // An idle stream keeps only the small buffer.
    private static final int SMALL_BUFFER = 1024;
    private static final int LARGE_BUFFER = 32 * 1024;
    private static final Duration ERROR_BODY_TIME = Duration.ofSeconds(5);

    private final Transfer transfer;
    private final @Nullable SseParser parser;
    private final @Nullable ResultRoom results;

    private Iterator<SseEvent> events = Collections.emptyIterator();
    private boolean ended;

    Inflow(Transfer transfer, int maxFrameBytes, @Nullable ResultRoom results) {
        this.results = results;
        this.transfer = transfer;
        parser = transfer.isEventStream() ? new SseParser(maxFrameBytes) : null;
    }

    int status() {
        return transfer.status();
    }

    @Nullable
    String header(String name) {
        return transfer.header(name);
    }

    boolean isStream() {
        return parser != null;
    }

    void limit(@Nullable Duration fromNow) {
        transfer.limit(fromNow);
    }

    /** The next frame, or null at the end. */
    @Nullable
    Frame next() throws Halt {
        try {
            Frame frame = parser == null ? body() : event(parser);
            passOnRoom(frame);
            return frame;
        } catch (EgressFailure e) {
            throw Halt.of(e);
        } catch (MalformedMessage e) {
            throw Halt.lost(Faults.malformedResponse(String.valueOf(e.getMessage())));
        }
    }

    /** Reads up to the response to this request, and returns its result. */
    JsonNode resultOf(Message.Request request, Aside aside) throws Halt {
        for (Frame frame = next(); frame != null; frame = next()) {
            for (Message message : frame.messages()) {
                if (message instanceof Message.Response response && answers(response, request.id())) {
                    finish();
                    return result(response);
                }
                aside.heard(message);
            }
        }
        throw Halt.lost(Faults.NO_RESPONSE);
    }

    /** An error without an id is ours too: the server could not read the request that it came back on. */
    static boolean answers(Message.Response response, JsonNode requestId) {
        return response.id().equals(requestId) || response.id().isNull();
    }

    static JsonNode result(Message.Response response) throws Halt {
        return switch (response) {
            case Message.Success success -> success.result();
            case Message.Failure error -> throw Halt.of(error);
        };
    }

    /** The JSON-RPC error in the body, if it has one: a proxy sends HTML or nothing. */
    Message.@Nullable Failure firstError() {
        limit(ERROR_BODY_TIME);
        try {
            Frame frame = next();
            while (frame != null && frame.messages().isEmpty()) {
                frame = next();
            }
            return frame != null && frame.messages().getFirst() instanceof Message.Failure error ? error : null;
        } catch (Halt _) {
            return null;
        }
    }

    /** Nothing more is wanted, but the connection is worth keeping. */
    void finish() {
        if (ended || "0".equals(transfer.header("Content-Length"))) {
            transfer.close();
        } else {
            transfer.finish();
        }
    }

    @Override
    public void close() {
        transfer.close();
    }

    /** A large result keeps its room until it is stored. Any other frame needed it only to be read. */
    private void passOnRoom(@Nullable Frame frame) {
        Share share = transfer.handOverRoom();
        if (share == null) {
            return;
        }
        if (results != null && frame != null
                && frame.messages().stream().anyMatch(Message.Response.class::isInstance)) {
            results.keep(share);
        } else {
            share.close();
        }
    }

    private @Nullable Frame body() throws EgressFailure, Halt {
        if (ended) {
            return null;
        }
        byte[] body = transfer.bytes();
        ended = true;
        if (body.length == 0) {
            return null;
        }
        List<Message> messages = Message.readAll(body);
        if (messages.size() == 1 && messages.getFirst() instanceof Message.Request) {
            throw Halt.failed(Faults.ASK_AS_BODY);
        }
        return new Frame(null, null, messages);
    }

    private @Nullable Frame event(SseParser stream) throws EgressFailure {
        if (!events.hasNext() && !fill(stream)) {
            return null;
        }
        SseEvent event = events.next();
        if (!events.hasNext()) {
            events = Collections.emptyIterator();
        }
        return new Frame(event.id(), event.retry(), hasMessage(event) ? Message.readAll(event.data()) : List.of());
    }

    private boolean fill(SseParser stream) throws EgressFailure {
        byte[] buffer = new byte[SMALL_BUFFER];
        long kept = 0;
        while (!events.hasNext()) {
            transfer.keeping(kept);
            int length = transfer.read(buffer);
            if (length < 0) {
                ended = true;
                return false;
            }
            events = stream.feed(buffer, 0, length).iterator();
            kept = stream.keptBytes();
            if (length == SMALL_BUFFER && buffer.length == SMALL_BUFFER && !events.hasNext()) {
                buffer = new byte[LARGE_BUFFER];
            }
        }
        return true;
    }

    /** Heartbeats come as events of another type, or with a plain word as their data. */
    private static boolean hasMessage(SseEvent event) {
        if (event.type().equals(SseEvent.DEFAULT_TYPE)) {
            for (byte first : event.data()) {
                if (!Character.isWhitespace(first)) {
                    return first == '{' || first == '[';
                }
            }
        }
        return false;
    }
}
