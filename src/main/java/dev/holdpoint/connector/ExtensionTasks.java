package dev.holdpoint.connector;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** Tasks of the extension {@code io.modelcontextprotocol/tasks}: every step is one request that any node can make. */
final class ExtensionTasks {

    private final Clock clock;

    ExtensionTasks(Clock clock) {
        this.clock = clock;
    }

    Outcome created(Attempt attempt, JsonNode seed) throws Halt {
        String taskId = seed.path("taskId").stringValue(null);
        if (taskId == null) {
            throw Halt.lost(Faults.malformedResponse("a task without a taskId"));
        }
        var task = new Bookmark.Task(taskId, Polling.start(clock, attempt.target(), false), Map.of(), Set.of());
        attempt.hold(task);
        return statusOf(seed).equals("working") ? later(attempt, task, seed) : task.deferred(Duration.ZERO, true);
    }

    Outcome poll(Attempt attempt, Bookmark.Task task) throws Halt {
        JsonNode state;
        try {
            state = get(attempt, task);
        } catch (Halt halt) {
            return task.polling().afterFailure(attempt, clock, task, halt);
        }
        boolean unused = task.polling().answerUnused();
        return switch (statusOf(state)) {
            case "working" -> later(attempt, task, state);
            case "input_required" -> ask(attempt, task, state);
            case "completed" -> state.path("result").isObject()
                    ? new Outcome.Finished(state.get("result"), unused)
                    : new Outcome.Lost(Faults.malformedResponse("a completed task without a result"));
            case "failed" -> new Outcome.Failed(Faults.remote(errorOf(state)), unused);
            case "cancelled" -> new Outcome.Failed(Faults.TASK_CANCELLED, unused);
            default -> new Outcome.Lost(Faults.malformedResponse("a task of an unknown status"));
        };
    }

    /** Looks first, because a server acknowledges an update for a question that it has given up on. */
    Outcome answer(Attempt attempt, Bookmark.Task task, Map<String, Reply> replies) throws Halt {
        JsonNode state;
        try {
            state = get(attempt, task);
        } catch (Halt halt) {
            throw Polling.beforeAnswer(halt);
        }
        if (Set.of("failed", "cancelled").contains(statusOf(state)) || state.at("/result/isError").asBoolean(false)) {
            return new Outcome.Refused(Faults.STOPPED_WAITING);
        }
        boolean awaited = statusOf(state).equals("input_required")
                && task.open().keySet().stream().anyMatch(state.path("inputRequests")::has);
        if (awaited) {
            update(attempt, task, replies);
        }
        attempt.sent();
        Set<String> answered = new HashSet<>(task.answered());
        answered.addAll(task.open().keySet());
        return new Bookmark.Task(task.taskId(), Polling.start(clock, attempt.target(), !awaited), Map.of(), answered)
                .deferred(Duration.ZERO, true);
    }

    private static void update(Attempt attempt, Bookmark.Task task, Map<String, Reply> replies) throws Halt {
        Message.Request update = Requests.modern(attempt.target(), "tasks/update", Release.task(task.taskId()));
        update.params().set("inputResponses", InputRequests.responses(task.open(), replies));
        try {
            attempt.wire().call(update, Requests.modernHeaders(update, null), attempt.target().timeout());
        } catch (Halt halt) {
            // If only the acknowledgement was lost, polling shows what became of the task.
            if (!(halt.outcome() instanceof Outcome.Lost)) {
                throw halt.beforeCall();
            }
        }
    }

    private Outcome ask(Attempt attempt, Bookmark.Task task, JsonNode state) throws Halt {
        InputRequests requests;
        try {
            requests = InputRequests.read(attempt, state, task.answered());
        } catch (Halt halt) {
            attempt.releaseServer();
            throw halt;
        }
        return requests.asks().isEmpty()
                ? later(attempt, task, state)
                : requests.asked(new Bookmark.Task(task.taskId(), task.polling(), requests.kinds(), task.answered()));
    }

    private Outcome later(Attempt attempt, Bookmark.Task task, JsonNode state) throws Halt {
        Polling.report(attempt, state);
        return task.deferred(task.polling().pause(attempt, clock, state.path("pollIntervalMs")), true);
    }

    private static JsonNode get(Attempt attempt, Bookmark.Task task) throws Halt {
        return Rounds.request(attempt.wire(), "tasks/get", Release.task(task.taskId()));
    }

    private static Message.Failure errorOf(JsonNode state) {
        return new Message.Failure(NullNode.getInstance(), state.has("error") ? state.get("error") : Json.object());
    }

    private static String statusOf(JsonNode state) {
        return state.path("status").asString("");
    }
}
