package dev.holdpoint.connector;

import dev.holdpoint.protocol.Message;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Follows one legacy request to its response, through asks, pauses and broken connections. */
final class HeldCall implements AutoCloseable {

    /** A call that is over sooner is not worth the commit of a checkpoint. */
    static final Duration CHECKPOINT_AFTER = Duration.ofSeconds(1);
    /** How long the notice that an ask has timed out may trail the error that it caused. */
    private static final Duration LINGER = Duration.ofMillis(100);

    private final Attempt attempt;
    private final Session session;
    private final Duration keepAlive;
    private final Mailbox mailbox;
    private final CallStream stream;
    private final InBandAsks asks;
    private final Set<String> completedLinks = new HashSet<>();

    private Bookmark.Streaming bookmark;
    /** The last ask's bookmark, until a replay has shown that the stream really can be resumed. */
    private Bookmark.@Nullable Streaming unproven;
    private Message.@Nullable Response response;
    private boolean spokeOfIt;
    private boolean checkpointIsDue;
    private boolean mayFollowAnswer;

    HeldCall(Attempt attempt, Session session, Bookmark.Streaming from, Duration keepAlive) {
        this.attempt = attempt;
        this.session = session;
        this.keepAlive = keepAlive;
        bookmark = from;
        mailbox = attempt.mailbox();
        stream = new CallStream(session, mailbox, attempt.results(), from.cursor());
        asks = new InBandAsks(from);
    }

    /** Sends the request, or with none resumes the stream, and returns the result. */
    JsonNode follow(Message.@Nullable Request request, boolean carriesReply) throws Halt {
        session.occupy(mailbox);
        if (session.isListening()) {
            attempt.listener().standingStreamOpen();
        }
        if (attempt.isStopped()) {
            throw request == null ? Halt.lost(Faults.CANCELLED) : new Halt(new Outcome.NotSent(Faults.CANCELLED));
        }
        if (request == null) {
            stream.resume(bookmark.requestId());
        } else {
            stream.post(request, carriesReply);
        }
        try {
            changed();
            while (response == null) {
                take(mailbox.next());
            }
            Message.Response result = response;
            linger(result);
            stream.done();
            return Inflow.result(result);
        } finally {
            // The mailbox may go on to wait for links, which no alarm of this request must cut short.
            mailbox.clearAlarms();
        }
    }

    InBandAsks asks() {
        return asks;
    }

    Set<String> completedLinks() {
        return completedLinks;
    }

    /** Whether the server was seen to work on the request, so that no error can mean that it never ran. */
    boolean hasBegun() {
        return spokeOfIt || stream.isResumed() || !asks.allWereAnswered() || asks.mayYetBeAbandoned();
    }

    @Override
    public void close() {
        stream.drop();
    }

    private void take(Signal signal) throws Halt {
        switch (signal) {
            case Signal.Order.STOP -> throw Halt.lost(Faults.CANCELLED);
            case Signal.Order.ANSWERED -> {
                asks.answered();
                changed();
            }
            case Signal.Order.REOPENED -> {
                asks.reopened();
                changed();
            }
            case Signal.Alarm alarm -> ring(alarm);
            case Signal.Written() -> attempt.sent();
            case Signal.Opened(Wire from) when stream.isCurrent(from) -> stream.opened(!asks.isWaiting());
            case Signal.Heard(var from, var frame) when from == null || stream.isCurrent(from) ->
                hear(frame, from != null);
            case Signal.Ended(Wire from, Halt cause) when stream.isCurrent(from) -> broke(cause);
            default -> {
                // From a connection that was given up.
            }
        }
    }

    private void ring(Signal.Alarm alarm) throws Halt {
        switch (alarm) {
            case TIMEOUT -> {
                attempt.releaseServer();
                throw Halt.lost(Faults.timeout(!stream.hasOpened() || session.id().id() == null));
            }
            case CHECKPOINT -> {
                checkpointIsDue = true;
                checkpointIfDue();
            }
            case KEEP_ALIVE -> {
                asks.keepAlives().forEach(progress -> Thread.startVirtualThread(() -> session.tell(progress)));
                mailbox.set(Signal.Alarm.KEEP_ALIVE, keepAlive);
            }
            case RECONNECT -> reconnect();
            case LINGER -> throw new IllegalStateException("Only a finished call lingers");
        }
    }

    private void hear(Inflow.Frame frame, boolean onCallStream) throws Halt {
        if (mayFollowAnswer && !frame.messages().isEmpty()) {
            session.credential().catchUp();
            mayFollowAnswer = asks.isWaiting();
        }
        for (Message message : frame.messages()) {
            switch (message) {
                case Message.Request request -> ask(request, onCallStream);
                case Message.Notification notification -> {
                    spokeOfIt |= onCallStream || notification.method().equals("notifications/progress");
                    notice(notification);
                }
                case Message.Response given -> {
                    if (onCallStream
                            ? Inflow.answers(given, bookmark.requestId())
                            : given.id().equals(bookmark.requestId())) {
                        response = given;
                    }
                }
            }
        }
        if (onCallStream) {
            stream.position().pass(frame);
            checkpointIfDue();
        }
    }

    /** One that is due waits for the stream to be primed, which a slow server may do late. */
    private void checkpointIfDue() {
        if (checkpointIsDue && response == null && bookmark.taskId() == null && isResumable()) {
            checkpointIsDue = false;
            attempt.listener().checkpoint(continuation(asks.mark(bookmark, stream.position().cursor())));
        }
    }

    private void ask(Message.Request request, boolean onCallStream) throws Halt {
        if (stream.position().cursor() == null) {
            asks.forgetAnswered();
        }
        Ask ask;
        try {
            ask = asks.add(attempt, request, onCallStream);
        } finally {
            attempt.hold(asks.mark(bookmark, null));
        }
        if (ask != null) {
            Bookmark.Streaming here = asks.mark(bookmark, stream.position().cursor());
            unproven = here;
            changed();
            attempt.tell(new Outcome.Asked(InBandAsks.name(request.id()), List.of(ask), continuation(here), true));
        }
    }

    private void notice(Message.Notification notification) {
        JsonNode params = notification.params();
        switch (notification.method()) {
            case "notifications/cancelled" -> {
                if (asks.abandon(params.path("requestId"))) {
                    changed();
                    attempt.listener().abandoned(InBandAsks.name(params.path("requestId")));
                }
            }
            case Links.COMPLETED -> Links.note(notification, completedLinks);
            default -> attempt.heard(notification);
        }
    }

    /** Sets the alarms for who is being waited for: the server's time runs only while no ask is open. */
    private void changed() {
        attempt.hold(asks.mark(bookmark, null));
        checkpointIsDue = false;
        if (asks.isWaiting()) {
            mayFollowAnswer = true;
            mailbox.clear(Signal.Alarm.TIMEOUT);
            mailbox.clear(Signal.Alarm.CHECKPOINT);
        } else {
            mailbox.set(Signal.Alarm.TIMEOUT, attempt.target().timeout());
            mailbox.set(Signal.Alarm.CHECKPOINT, CHECKPOINT_AFTER);
            stream.expectResult();
        }
        if (asks.wantKeepAlive()) {
            mailbox.set(Signal.Alarm.KEEP_ALIVE, keepAlive);
        } else {
            mailbox.clear(Signal.Alarm.KEEP_ALIVE);
        }
    }

    private void broke(Halt cause) throws Halt {
        boolean again = stream.isResumed() || (bookmark.taskId() != null && stream.hasOpened());
        // An open ask may be answered at any moment, so it stays only on a stream that is known to come back.
        boolean mayComeBack = asks.isWaiting() ? isResumable() : stream.position().cursor() != null;
        if (mayComeBack && cause.isPassing() && stream.reconnectLater()) {
            return;
        }
        throw again && (bookmark.taskId() == null || asks.isWaiting()) ? cause.afterCall() : cause;
    }

    private void reconnect() throws Halt {
        String taskId = bookmark.taskId();
        if (taskId != null && stream.position().cursor() == null) {
            // The handler of the old request would go on taking the task's messages.
            Release.cancelRequest(session.newWire(), bookmark);
            Message.Request again = Requests.of("tasks/result", Release.task(taskId));
            bookmark = Bookmark.Streaming.of(session, again, taskId, false);
            stream.postAgain(again);
            return;
        }
        if (taskId == null && unproven != null && asks.isWaiting() && !stream.isConnected()) {
            try {
                Replay.of(attempt.wire(), unproven);
                unproven = null;
            } catch (Halt halt) {
                if (halt.outcome() instanceof Outcome.NotSent && stream.reconnectLater()) {
                    return;
                }
                throw Halt.lost(halt.fault());
            }
        }
        stream.resume(bookmark.requestId());
    }

    /** After an error, listens a moment longer for the notice that the server had given up on its ask. */
    private void linger(Message.Response given) {
        mailbox.clearAlarms();
        if (!Replay.isError(given)) {
            return;
        }
        mailbox.set(Signal.Alarm.LINGER, LINGER);
        while (asks.mayYetBeAbandoned()) {
            switch (mailbox.next()) {
                case Signal.Heard heard -> heard.frame().messages().stream()
                        .filter(Message.Notification.class::isInstance)
                        .forEach(message -> notice((Message.Notification) message));
                case Signal.Order.ANSWERED -> asks.answered();
                case Signal.Alarm _,Signal.Order _ -> {
                    return;
                }
                default -> {
                    // The end of the stream is expected.
                }
            }
        }
    }

    private boolean isResumable() {
        return bookmark.taskId() != null || (session.id().id() != null && stream.position().isPrimed());
    }

    private Continuation continuation(Bookmark.Streaming at) {
        return at.continuation(isResumable() ? Continuation.Tie.RESUMABLE : Continuation.Tie.STREAM, true);
    }
}
