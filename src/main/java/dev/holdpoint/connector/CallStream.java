package dev.holdpoint.connector;

import dev.holdpoint.protocol.Message;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The stream that will carry a legacy request's result, over as many connections as that takes. */
final class CallStream {

    private static final int MAX_FAILURES = 5;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(15);
    private static final Duration HEAD_TIME = Duration.ofSeconds(5);
    private static final Duration DRAIN_TIME = Duration.ofSeconds(1);
    /** The call's own timer ends the wait, and that stops while a person thinks. */
    private static final Duration UNLIMITED = Duration.ofDays(365);

    private interface Opening {
        Inflow on(Wire wire) throws Halt;
    }

    private final Session session;
    private final Mailbox mailbox;
    private final ResultRoom results;
    private final Position position;

    private @Nullable Wire current;
    private boolean resumed;
    private boolean opened;
    private int failures;
    private Duration silence = FIRST_PAUSE;

    CallStream(Session session, Mailbox mailbox, ResultRoom results, @Nullable String cursor) {
        this.results = results;
        this.session = session;
        this.mailbox = mailbox;
        position = new Position(cursor);
    }

    Position position() {
        return position;
    }

    void post(Message.Request request, boolean tellWritten) {
        Runnable written = tellWritten ? () -> mailbox.post(new Signal.Written()) : () -> {};
        connect(request.id(), wire -> wire.post(request, session.id().headers(), UNLIMITED, written));
    }

    /** Asks once more for a task's result. */
    void postAgain(Message.Request request) {
        connect(request.id(), wire -> wire.postUpkeep(request, session.id().headers(), UNLIMITED));
    }

    void resume(JsonNode requestId) {
        String cursor = position.cursor();
        resumed = true;
        connect(requestId, wire -> wire.get(session.id().headers(), cursor, HEAD_TIME));
    }

    /** Signals from a connection that was given up are ignored. What they held is replayed on the next. */
    boolean isCurrent(@Nullable Wire wire) {
        return wire != null && wire.equals(current);
    }

    boolean isConnected() {
        return current != null;
    }

    boolean isResumed() {
        return resumed;
    }

    /** False while a server in JSON-response mode works, since it sends its head with its result. */
    boolean hasOpened() {
        return opened;
    }

    /**
     * Some servers only replay to a resumed stream, and send it nothing live. So one that stays silent is opened anew,
     * less and less often.
     */
    void opened(boolean resultIsDue) {
        opened = true;
        failures = 0;
        if (resumed && resultIsDue) {
            silence = Collections.min(List.of(silence.multipliedBy(3), LONGEST_SILENCE));
            mailbox.set(Signal.Alarm.RECONNECT, position.retry(Duration.ZERO).plus(silence));
        }
    }

    void expectResult() {
        silence = FIRST_PAUSE;
        if (isConnected() && opened) {
            opened(true);
        }
    }

    /** Sets the alarm for another connection. False if too many have failed in a row. */
    boolean reconnectLater() {
        drop();
        Duration backOff = FIRST_PAUSE.multipliedBy(1L << failures);
        mailbox.set(Signal.Alarm.RECONNECT, Collections.max(List.of(position.retry(backOff), backOff)));
        return ++failures <= MAX_FAILURES;
    }

    /** The result has come. The reader goes on to the stream's end by itself, which keeps the connection. */
    void done() {
        if (resumed) {
            drop();
        }
        current = null;
    }

    void drop() {
        if (current != null) {
            current.cancel();
            current = null;
        }
    }

    private void connect(JsonNode requestId, Opening opening) {
        drop();
        Wire wire = session.newWire().keepingResultsIn(results);
        current = wire;
        Thread.startVirtualThread(() -> mailbox.post(new Signal.Ended(wire, read(wire, requestId, opening))));
    }

    private Halt read(Wire wire, JsonNode requestId, Opening opening) {
        try (Inflow inflow = opening.on(wire)) {
            inflow.limit(null);
            if (inflow.isStream()) {
                mailbox.post(new Signal.Opened(wire));
            }
            for (Inflow.Frame frame = inflow.next(); frame != null; frame = inflow.next()) {
                if (frame.messages().stream()
                        .anyMatch(message -> message instanceof Message.Response r && Inflow.answers(r, requestId))) {
                    inflow.limit(DRAIN_TIME);
                }
                session.receive(wire, frame, mailbox);
            }
            return Halt.lost(Faults.NO_RESPONSE);
        } catch (Halt halt) {
            return halt;
        }
    }
}
