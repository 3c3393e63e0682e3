package dev.holdpoint.connector;

import java.time.Duration;
import tools.jackson.databind.node.ObjectNode;

/**
 * What is needed to go on with a call. Plain data, to be sealed.
 *
 * @param takesDecline false if the server cannot be told of a decline, which then ends the call
 * @param state the connector's own
 */
public record Continuation(Tie tie, boolean takesDecline, ObjectNode state) {

    /** Whether the tool is alive at its server while it waits, as a task is, and could finish with nobody listening. */
    public boolean mayGoOnUnanswered() {
        return tie != Tie.FREE || Bookmark.of(this) instanceof Bookmark.Task;
    }

    /** The same place, after a time that a person took and that does not count against a task's timeout. */
    public Continuation after(Duration pause) {
        Bookmark later = switch (Bookmark.of(this)) {
            case Bookmark.Task(var id, var polling, var open, var answered) ->
                new Bookmark.Task(id, polling.extendedBy(pause), open, answered);
            case Bookmark.SessionTask(var session, var id, var polling) ->
                new Bookmark.SessionTask(session, id, polling.extendedBy(pause));
            case Bookmark untimed -> untimed;
        };
        return later.continuation(tie, takesDecline);
    }

    public enum Tie {
        /** Any node can go on, with a new request. */
        FREE,
        /** The result comes only on the stream that the asking exchange holds. */
        STREAM,
        /** As {@link #STREAM}, but if the holder is gone another node may answer and resume. */
        RESUMABLE
    }

    @Override
    public String toString() {
        return "Continuation[" + tie + "]";
    }
}
