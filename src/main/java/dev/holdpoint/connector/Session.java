package dev.holdpoint.connector;

import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A legacy session on this node. It carries one call at a time, because an ask on its standing stream names no call.
 */
final class Session {

    private final Wire wire;
    private final SessionId id;
    private final Announcer announcer;
    private final StandingStream standing;

    private volatile @Nullable Mailbox occupant;

    Session(Wire wire, SessionId id, Habits habits, Announcer announcer, Clock clock) {
        this.wire = wire;
        this.id = id;
        this.announcer = announcer;
        standing = new StandingStream(this, habits, clock);
    }

    SessionId id() {
        return id;
    }

    Target target() {
        return wire.target();
    }

    LiveCredential credential() {
        return wire.credential();
    }

    Wire newWire() {
        return wire.another();
    }

    /** Sends all that the server asks or says to this mailbox. Returns once the standing stream is being read. */
    void occupy(Mailbox mailbox) {
        occupant = mailbox;
        listen();
    }

    void listen() {
        if (id.id() != null) {
            standing.open();
        }
    }

    void vacate() {
        occupant = null;
    }

    boolean isOccupied() {
        return occupant != null;
    }

    boolean isListening() {
        return standing.isOpen();
    }

    /** Stops reading. The session lives on at the server. */
    void detach() {
        vacate();
        standing.close();
    }

    void end() {
        detach();
        Release.delete(newWire(), id);
    }

    /** For a request that cannot ask, on the caller's thread. */
    JsonNode request(Wire on, Message.Request request) throws Halt {
        try (Inflow inflow = on.post(request, id.headers(), on.target().timeout(), () -> {})) {
            return inflow.resultOf(request, message -> isForCall(message, false));
        }
    }

    void tell(Message message) {
        Release.tell(newWire(), id, message);
    }

    void refuse(Message.Request ask) {
        tell(new Message.Failure(ask.id(), ErrorCodes.INVALID_REQUEST,
                "No call is under way, so nobody can be asked."));
    }

    /** Deals with what concerns the session, and passes the rest of the frame to the mailbox, if there is one. */
    void receive(@Nullable Wire from, Inflow.Frame frame, @Nullable Mailbox mailbox) {
        List<Message> forCall = frame.messages().stream().filter(message -> isForCall(message, mailbox != null))
                .toList();
        if (mailbox != null) {
            // A frame with an id and no message at all is how a server primes a stream, so none is made up here.
            boolean emptied = forCall.isEmpty() && !frame.messages().isEmpty();
            if (!emptied) {
                mailbox.post(new Signal.Heard(from, new Inflow.Frame(frame.id(), frame.retry(), forCall)));
            }
        }
    }

    void receiveStanding(Inflow.Frame frame) {
        receive(null, frame, occupant);
    }

    void standingEnded() {
        Mailbox mailbox = occupant;
        if (mailbox != null) {
            mailbox.post(new Signal.StandingEnded());
        }
    }

    /** The error with which the server answers a ping on this session, if it has one. */
    @Nullable
    JsonNode pingError() {
        try {
            request(newWire(), Requests.of("ping", Json.object()));
            return null;
        } catch (Halt halt) {
            return halt.fault().remote();
        }
    }

    private boolean isForCall(Message message, boolean hasCall) {
        switch (message) {
            case Message.Request request when request.method().equals("ping") ->
                tell(new Message.Success(request.id(), Json.object()));
            case Message.Request request when !AskKind.isTaken(request.method(), target()) ->
                tell(new Message.Failure(request.id(), ErrorCodes.METHOD_NOT_FOUND, "Method not found"));
            case Message.Request request when !hasCall -> refuse(request);
            case Message.Notification notification when !hasCall -> announcer.announce(wire, notification);
            case Message.Notification notification -> {
                return !announcer.ifChange(wire, notification);
            }
            default -> {
                return hasCall;
            }
        }
        return false;
    }
}
