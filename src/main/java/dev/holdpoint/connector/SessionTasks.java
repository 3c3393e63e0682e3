package dev.holdpoint.connector;

import dev.holdpoint.protocol.Message;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Tasks of revision 2025-11-25. A poll shows only the status; a blocking {@code tasks/result} brings asks and result. */
final class SessionTasks {

    private final Sessions sessions;
    private final LegacyCalls calls;
    private final Clock clock;

    SessionTasks(Sessions sessions, LegacyCalls calls, Clock clock) {
        this.sessions = sessions;
        this.calls = calls;
        this.clock = clock;
    }

    static Outcome created(Attempt attempt, Clock clock, SessionId session, JsonNode seed) throws Halt {
        String taskId = seed.path("taskId").stringValue(null);
        if (taskId == null) {
            throw Halt.lost(Faults.malformedResponse("a task without a taskId"));
        }
        var task = new Bookmark.SessionTask(session, taskId, Polling.start(clock, attempt.target(), false));
        attempt.hold(task);
        return isWorking(seed) ? later(attempt, clock, task, seed) : task.deferred(Duration.ZERO, true);
    }

    @Nullable
    Outcome poll(Attempt attempt, Bookmark.SessionTask task) throws Halt {
        Session session = sessions.attach(attempt.wire(), task.session());
        JsonNode state;
        try {
            state = get(attempt, session, task.taskId());
        } catch (Halt halt) {
            return task.polling().afterFailure(attempt, clock, task, halt);
        }
        if (isWorking(state)) {
            return later(attempt, clock, task, state);
        }
        if (statusOf(state).equals("cancelled")) {
            attempt.releaseAfterwards();
            return new Outcome.Failed(Faults.TASK_CANCELLED, task.polling().answerUnused());
        }
        Message.Request request = Requests.of("tasks/result", Release.task(task.taskId()));
        try {
            Outcome outcome = calls.follow(attempt, session,
                    Bookmark.Streaming.of(session, request, task.taskId(), false), request);
            return outcome instanceof Outcome.Finished(var result, var _) && task.polling().answerUnused()
                    ? new Outcome.Finished(result, true)
                    : outcome;
        } catch (Halt halt) {
            if (halt.outcome() instanceof Outcome.Failed || !attempt.isHolding()) {
                throw halt;
            }
            // The result outlives a broken connection. If a person was asked meanwhile, their time does not count.
            var fresh = attempt.hasAsked() ? restarted(attempt, task.session(), task.taskId(), false) : task;
            return fresh.polling().afterFailure(attempt, clock, fresh, halt);
        }
    }

    /** Answers an ask whose {@code tasks/result} nobody reads any more. */
    Outcome takeOver(Attempt attempt, Bookmark.Streaming stream, String taskId, Map<String, Reply> replies)
            throws Halt {
        String status;
        try {
            status = statusOf(get(attempt, sessions.attach(attempt.wire(), stream.session()), taskId));
        } catch (Halt halt) {
            throw Polling.beforeAnswer(halt);
        }
        if (status.equals("failed") || status.equals("cancelled")) {
            return new Outcome.Refused(Faults.STOPPED_WAITING);
        }
        Release.cancelRequest(attempt.wire(), stream);
        LegacyCalls.reply(attempt, stream, replies);
        return restarted(attempt, stream.session(), taskId, status.equals("completed")).deferred(Duration.ZERO, true);
    }

    /** Goes back to polling, after the node that waited on {@code tasks/result} has gone. */
    @Nullable
    Outcome resume(Attempt attempt, Bookmark.Streaming stream, String taskId) throws Halt {
        Release.cancelRequest(attempt.wire(), stream);
        return poll(attempt, restarted(attempt, stream.session(), taskId, false));
    }

    private Bookmark.SessionTask restarted(Attempt attempt, SessionId session, String taskId, boolean answerUnused) {
        return new Bookmark.SessionTask(session, taskId, Polling.start(clock, attempt.target(), answerUnused));
    }

    private static Outcome later(Attempt attempt, Clock clock, Bookmark.SessionTask task, JsonNode state) throws Halt {
        Polling.report(attempt, state);
        return task.deferred(task.polling().pause(attempt, clock, state.path("pollInterval")), true);
    }

    private static JsonNode get(Attempt attempt, Session session, String taskId) throws Halt {
        return session.request(attempt.wire(), Requests.of("tasks/get", Release.task(taskId)));
    }

    private static boolean isWorking(JsonNode state) {
        return statusOf(state).equals("working");
    }

    private static String statusOf(JsonNode state) {
        return state.path("status").asString("");
    }
}
