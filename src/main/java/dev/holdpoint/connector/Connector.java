package dev.holdpoint.connector;

import dev.holdpoint.egress.Egress;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Revision;
import java.time.Clock;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The way to remote MCP servers. An exchange does nothing until it is run. */
@Component
public class Connector implements AutoCloseable {

    private final Egress egress;
    private final Eras eras = new Eras();
    private final Announcer announcer;
    private final Sessions sessions;
    private final Rounds rounds;
    private final ExtensionTasks extensionTasks;
    private final LegacyCalls legacy;
    private final SessionTasks sessionTasks;

    public Connector(Egress egress, ConnectorSettings settings, Clock clock, ApplicationEventPublisher events) {
        this.egress = egress;
        announcer = new Announcer(events);
        sessions = new Sessions(settings, announcer, clock);
        extensionTasks = new ExtensionTasks(clock);
        rounds = new Rounds(extensionTasks, announcer);
        legacy = new LegacyCalls(sessions, clock, settings.keepAlive());
        sessionTasks = new SessionTasks(sessions, legacy, clock);
    }

    public Exchange call(Target target, Invocation invocation) {
        return new Attempt(wire(target), invocation, null, attempt -> eras.<@Nullable Outcome>speak(attempt.wire(),
                modern -> modern ? rounds.first(attempt) : legacy.call(attempt, null)));
    }

    /**
     * Gives the server its replies. If another exchange holds the call's stream, this one only posts them and ends
     * without an outcome, unless that fails. Otherwise it goes on to the next outcomes itself.
     */
    public Exchange answer(Target target, Invocation invocation, Continuation continuation, Map<String, Reply> replies,
            boolean holderAlive) {
        Bookmark bookmark = Bookmark.of(continuation);
        boolean held = holderAlive || continuation.tie() == Continuation.Tie.STREAM;
        return new Attempt(wire(target), invocation, bookmark, attempt -> switch (bookmark) {
            case Bookmark.Round round -> rounds.next(attempt, round, replies);
            case Bookmark.Task task -> extensionTasks.answer(attempt, task, replies);
            case Bookmark.LinksOpen links -> legacy.call(attempt, links.session());
            case Bookmark.Streaming stream -> answerInBand(attempt, stream, replies, held);
            case Bookmark.SessionTask _ -> throw new IllegalArgumentException("A task that is polled has no open ask");
        });
    }

    /** Goes on after {@code Deferred}, or from a checkpoint or an answered ask whose holder has gone. */
    public Exchange resume(Target target, Invocation invocation, Continuation continuation) {
        Bookmark bookmark = Bookmark.of(continuation);
        return new Attempt(wire(target), invocation, bookmark, attempt -> switch (bookmark) {
            case Bookmark.Round round -> rounds.next(attempt, round, Map.of());
            case Bookmark.Task task -> extensionTasks.poll(attempt, task);
            case Bookmark.SessionTask task -> sessionTasks.poll(attempt, task);
            case Bookmark.Streaming stream -> {
                String taskId = stream.taskId();
                yield taskId == null ? legacy.resume(attempt, stream) : sessionTasks.resume(attempt, stream, taskId);
            }
            case Bookmark.LinksOpen links -> legacy.call(attempt, links.session());
        });
    }

    /** Tells the server that the call is over. Best effort, from any node, and with no values. */
    public void release(Target target, Continuation continuation) {
        Release.of(wire(target), Bookmark.of(continuation));
    }

    /** For what cannot ask or act, such as {@code tools/list}. */
    public Outcome request(Target target, String method, ObjectNode params) {
        Wire wire = wire(target);
        Outcome outcome;
        try {
            JsonNode result = eras.speak(wire, modern -> modern
                    ? Rounds.request(wire, method, params)
                    : sessions.request(wire, method, params));
            outcome = new Outcome.Finished(result, false);
        } catch (Halt halt) {
            outcome = halt.outcome();
        }
        return wire.mask().over(outcome);
    }

    /** Asks the server afresh. */
    public ServerProfile profile(Target target) {
        Wire wire = wire(target);
        try {
            return eras.speak(wire, modern -> modern ? discovered(wire) : sessions.profile(wire));
        } catch (Halt halt) {
            return new ServerProfile.Unknown(wire.mask().over(halt.beforeCall().outcome()));
        }
    }

    /** Ends the sessions that this node keeps for an endpoint that is gone. Does not block. */
    public void forget(UUID endpointId) {
        sessions.endAllOf(endpointId);
    }

    /** Keeps a stream open on which the server can tell of changes. Each is published as {@link ServerNotified}. */
    public Listening listen(Target target, Set<String> resources) {
        Wire wire = wire(target);
        try {
            return eras.<Listening>speak(wire, modern -> modern
                    ? ChangeStream.open(wire.another(), resources, announcer)
                    : ChangeSession.open(sessions.open(wire), wire, resources));
        } catch (Halt halt) {
            return new Listening.Refused(wire.mask().over(halt.outcome()));
        }
    }

    @Override
    public void close() {
        sessions.close();
    }

    private @Nullable Outcome answerInBand(Attempt attempt, Bookmark.Streaming stream, Map<String, Reply> replies,
            boolean held) throws Halt {
        if (held) {
            LegacyCalls.reply(attempt, stream, replies);
            // The session is the holder's to keep or to end.
            attempt.letGo();
            return null;
        }
        String taskId = stream.taskId();
        return taskId == null
                ? legacy.takeOver(attempt, stream, replies)
                : sessionTasks.takeOver(attempt, stream, taskId, replies);
    }

    private static ServerProfile.Known discovered(Wire wire) throws Halt {
        JsonNode result = Eras.discover(wire);
        return Handshake.profile(wire, Revision.V2026_07_28, result,
                result.path(Mcp.META).path(Mcp.SERVER_INFO));
    }

    private Wire wire(Target target) {
        return new Wire(egress, target);
    }
}
