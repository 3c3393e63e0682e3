package dev.holdpoint.connector;

import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import java.time.Clock;
import java.time.Duration;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * The budget of a task that is polled.
 *
 * @param until when the server's time is up, in epoch milliseconds
 * @param answerUnused the task had stopped waiting when its last answer came
 */
record Polling(long until, boolean answerUnused) {

    static final Duration USUAL_PAUSE = Duration.ofSeconds(1);

    // Each poll costs a commit, and a minute between polls is as long as a caller should be kept from a result.
    private static final long MIN_PAUSE_MILLIS = 100;
    private static final long MAX_PAUSE_MILLIS = 60_000;

    static Polling start(Clock clock, Target target, boolean answerUnused) {
        return new Polling(clock.millis() + target.timeout().toMillis(), answerUnused);
    }

    Polling extendedBy(Duration time) {
        return new Polling(until + time.toMillis(), answerUnused);
    }

    /** The pause that the server suggests, but no longer than its time lasts. Past that, it is released. */
    Duration pause(Attempt attempt, Clock clock, JsonNode suggestedMillis) throws Halt {
        long left = until - clock.millis();
        if (left <= 0) {
            attempt.releaseServer();
            throw Halt.lost(Faults.timeout(false));
        }
        long suggested = suggestedMillis.asLong(USUAL_PAUSE.toMillis());
        return Duration.ofMillis(Math.min(left, Math.clamp(suggested, MIN_PAUSE_MILLIS, MAX_PAUSE_MILLIS)));
    }

    /** A poll changes nothing, so one that fails in passing is simply made again. */
    Outcome afterFailure(Attempt attempt, Clock clock, Bookmark task, Halt halt) throws Halt {
        if (halt.isPassing()) {
            return task.deferred(pause(attempt, clock, MissingNode.getInstance()), true);
        }
        if (halt.outcome() instanceof Outcome.Unauthorized) {
            throw halt;
        }
        throw isForgotten(halt) ? Halt.lost(Faults.forgotten("task", halt.error())) : halt.afterCall();
    }

    static boolean isForgotten(Halt halt) {
        return halt.hasCode(ErrorCodes.INVALID_PARAMS) || halt.suggestsDeadSession();
    }

    /** What a failed look at a task means for an answer that has not been sent yet. */
    static Halt beforeAnswer(Halt halt) {
        return isForgotten(halt)
                ? new Halt(new Outcome.Refused(Faults.forgotten("task", halt.error())))
                : halt.beforeCall();
    }

    /** Shows a task's status message as the call's progress. */
    static void report(Attempt attempt, JsonNode task) {
        if (task.path("statusMessage").isString()) {
            attempt.heard(new Message.Notification("notifications/progress",
                    Json.object().put("progress", 0).set("message", task.get("statusMessage"))));
        }
    }
}
