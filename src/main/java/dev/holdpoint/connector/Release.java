package dev.holdpoint.connector;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import java.time.Duration;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** Tells a server that a call is over. Best effort, and never with a value. */
final class Release {

    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private Release() {}

    static void of(Wire wire, Bookmark bookmark) {
        switch (bookmark) {
            case Bookmark.Round _ -> {
                // The server keeps nothing between rounds.
            }
            case Bookmark.Task task -> {
                Message.Request cancel = Requests.modern(wire.target(), "tasks/cancel", task(task.taskId()));
                call(wire, cancel, Requests.modernHeaders(cancel, null));
            }
            case Bookmark.SessionTask task -> {
                cancelTask(wire, task.session(), task.taskId());
                delete(wire, task.session());
            }
            case Bookmark.LinksOpen links -> delete(wire, links.session());
            case Bookmark.Streaming stream -> end(wire, stream);
        }
    }

    /** The call has ended by itself, so only its session is left to end. */
    static void finished(Wire wire, Bookmark bookmark) {
        if (bookmark instanceof Bookmark.Streaming stream) {
            delete(wire, stream.session());
        } else if (bookmark instanceof Bookmark.SessionTask task) {
            delete(wire, task.session());
        }
    }

    /** True if the session is gone. */
    static boolean delete(Wire wire, SessionId session) {
        if (session.id() == null) {
            return false;
        }
        try {
            wire.delete(session.headers(), PATIENCE);
            return true;
        } catch (Halt halt) {
            return halt.status() == 404;
        }
    }

    static void cancelRequest(Wire wire, Bookmark.Streaming stream) {
        tell(wire, stream.session(),
                new Message.Notification("notifications/cancelled",
                        Json.object().set("requestId", stream.requestId())));
    }

    /** Sends what nothing depends on. */
    static void tell(Wire wire, SessionId session, Message message) {
        try {
            wire.postUpkeep(message, session.headers(), PATIENCE).finish();
        } catch (Halt _) {
            // A server that cannot be told runs into its own timeout.
        }
    }

    static ObjectNode task(String taskId) {
        return Json.object().put("taskId", taskId);
    }

    /** Ending the session ends its handler. An ask answered with cancel may let it go on with defaults. */
    private static void end(Wire wire, Bookmark.Streaming stream) {
        String taskId = stream.taskId();
        if (taskId != null) {
            cancelTask(wire, stream.session(), taskId);
        }
        if (!delete(wire, stream.session())) {
            cancelRequest(wire, stream);
            stream.open().forEach(ask -> tell(wire, stream.session(), ask.kind().cancellation(ask.id())));
        }
    }

    private static void cancelTask(Wire wire, SessionId session, String taskId) {
        call(wire, Requests.of("tasks/cancel", task(taskId)), session.headers());
    }

    private static void call(Wire wire, Message.Request request, Map<String, String> headers) {
        try (Inflow inflow = wire.postUpkeep(request, headers, PATIENCE)) {
            inflow.resultOf(request, _ -> {});
        } catch (Halt _) {
            // The task has ended already, or will at its time to live.
        }
    }
}
