package dev.holdpoint.connector;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.protocol.Revision;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A call under the 2025 revisions: made in a session, with asks sent in-band. */
final class LegacyCalls {

    /** A task must outlive every pause, and a call may have several. */
    private static final int PAUSES_IN_TTL = 2;

    private final Sessions sessions;
    private final Clock clock;
    private final Duration keepAlive;

    LegacyCalls(Sessions sessions, Clock clock, Duration keepAlive) {
        this.sessions = sessions;
        this.clock = clock;
        this.keepAlive = keepAlive;
    }

    /** The first request or, given the session that asked for links, the one retry. */
    @Nullable
    Outcome call(Attempt attempt, @Nullable SessionId linked) throws Halt {
        return sessions.<@Nullable Outcome>use(attempt.wire(), linked, session -> {
            Message.Request request = Requests.legacy(attempt.invocation());
            if (session.id().runsTasks() && requiresTask(attempt.invocation())) {
                Duration ttl = attempt.invocation().inputTimeout().plus(attempt.target().timeout());
                request.params().putObject("task").put("ttl", ttl.multipliedBy(PAUSES_IN_TTL).toMillis());
            }
            return follow(attempt, session, Bookmark.Streaming.of(session, request, null, linked == null), request);
        });
    }

    /** Posts the reply to an in-band ask. The result goes to whoever reads the call's stream. */
    static void reply(Attempt attempt, Bookmark.Streaming stream, Map<String, Reply> replies) throws Halt {
        Bookmark.OpenAsk ask = stream.open().getLast();
        Message response = ask.kind().response(ask.id(), requireNonNull(replies.get(InBandAsks.KEY)));
        try {
            attempt.wire().tell(response, stream.session().headers(), attempt.target().timeout());
        } catch (Halt halt) {
            if (halt.suggestsDeadSession()) {
                throw new Halt(new Outcome.Refused(Faults.forgotten("session", halt.error())));
            }
            // If the reply may have arrived, the stream will show what came of it.
            if (!(halt.outcome() instanceof Outcome.Lost) && halt.status() < 500) {
                throw halt.beforeCall();
            }
        }
        attempt.sent();
    }

    /** Answers an ask whose stream nobody reads any more, and takes the stream up. */
    @Nullable
    Outcome takeOver(Attempt attempt, Bookmark.Streaming stream, Map<String, Reply> replies) throws Halt {
        Replay replay = Replay.of(attempt.wire(), stream);
        Message.Response response = replay.response();
        if (response != null && !Replay.isError(response)) {
            attempt.releaseAfterwards();
            return new Outcome.Finished(Inflow.result(response), true);
        }
        if (response != null || replay.abandoned()) {
            return new Outcome.Refused(Faults.STOPPED_WAITING);
        }
        Session session = sessions.attach(attempt.wire(), stream.session());
        try {
            // The next ask may follow the reply at once, on the standing stream.
            session.occupy(attempt.mailbox());
            reply(attempt, stream, replies);
        } catch (Halt halt) {
            session.detach();
            throw halt;
        }
        return follow(attempt, session, stream, null);
    }

    @Nullable
    Outcome resume(Attempt attempt, Bookmark.Streaming stream) throws Halt {
        return follow(attempt, sessions.attach(attempt.wire(), stream.session()), stream, null);
    }

    /** Follows a request to its end, and then keeps the session, ends it, or leaves it to a continuation. */
    @Nullable
    Outcome follow(Attempt attempt, Session session, Bookmark.Streaming from,
            Message.@Nullable Request request) throws Halt {
        boolean kept = false;
        try (HeldCall call = new HeldCall(attempt, session, from, keepAlive)) {
            try {
                JsonNode result = call.follow(request, from.taskId() == null && !from.mayAskLinks());
                if (request != null && request.params().has("task") && result.path("task").isObject()) {
                    return SessionTasks.created(attempt, clock, session.id(), result.get("task"));
                }
                kept = settle(attempt, session, call);
                return new Outcome.Finished(result, call.asks().lastWasAbandoned());
            } catch (Halt halt) {
                Links links = linksIn(attempt, from, halt);
                if (links != null) {
                    links.ask(attempt, session, call.completedLinks());
                    return null;
                }
                kept = settle(attempt, session, call, from, halt);
                Outcome outcome = halt.outcome() instanceof Outcome.Failed(Fault fault, var _)
                        ? new Outcome.Failed(fault, call.asks().lastWasAbandoned())
                        : halt.outcome();
                throw call.hasBegun() ? new Halt(outcome) : halt;
            }
        } finally {
            if (!kept) {
                session.detach();
            }
        }
    }

    /** True if the session went back to the pool. */
    private boolean settle(Attempt attempt, Session session, HeldCall call) {
        if (call.asks().allWereAnswered() && !attempt.isStopped() && attempt.letGo()) {
            sessions.keep(session);
            return true;
        }
        attempt.releaseAfterwards();
        return false;
    }

    private boolean settle(Attempt attempt, Session session, HeldCall call, Bookmark.Streaming from, Halt halt) {
        if (attempt.isStopped()) {
            return false;
        }
        boolean failed = halt.outcome() instanceof Outcome.Failed;
        if (halt.suggestsDeadSession()) {
            // The session may be dead, which is for the caller to find out.
            if (failed) {
                attempt.releaseAfterwards();
            }
            return false;
        }
        if ((failed && halt.error() != null) || (halt.outcome() instanceof Outcome.NotSent && from.mayAskLinks())) {
            return settle(attempt, session, call);
        }
        if (failed || call.asks().isWaiting()) {
            // Nobody will read the result, so no answer may reach the handler.
            attempt.releaseServer();
        }
        return false;
    }

    private static @Nullable Links linksIn(Attempt attempt, Bookmark.Streaming from, Halt halt) {
        Message.Failure error = halt.error();
        return error != null && error.code() == ErrorCodes.URL_ELICITATION_REQUIRED && from.mayAskLinks()
                && from.session().speaks(Revision.V2025_11_25) ? Links.read(attempt, error) : null;
    }

    /** A tool that merely may run as a task is called plainly, which is quicker. */
    private static boolean requiresTask(Invocation invocation) {
        JsonNode definition = invocation.definition();
        return definition != null && definition.at("/execution/taskSupport").asString("").equals("required");
    }
}
