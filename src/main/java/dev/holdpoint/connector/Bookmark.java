package dev.holdpoint.connector;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Where a call stands at its server: the state inside a {@link Continuation}. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "at")
sealed interface Bookmark {

    /**
     * Between two rounds of a 2026 call.
     *
     * @param stalls how many rounds in a row have asked nobody
     */
    record Round(@Nullable String requestState, Map<String, AskKind> open, int stalls) implements Bookmark {}

    /**
     * A task of the 2026 extension.
     *
     * @param answered keys that a poll may still show, since the server catches up with an answer only eventually
     */
    record Task(String taskId, Polling polling, Map<String, AskKind> open, Set<String> answered) implements Bookmark {}

    /** A 2025-11-25 task that is being polled. */
    record SessionTask(SessionId session, String taskId, Polling polling) implements Bookmark {}

    /** After error -32042. The retry goes to the same session, to which the server may have tied the links. */
    record LinksOpen(SessionId session) implements Bookmark {}

    /**
     * A legacy request whose result will come on a stream.
     *
     * @param taskId set if the request is a task's {@code tasks/result}
     * @param mayAskLinks false once the call has had its one retry after -32042
     * @param cursor the event id to resume after; for an ask, the one before it
     * @param seen the ids of the asks so far, which a replay repeats
     * @param open the asks that wait; the last is the one that this bookmark's reply answers
     */
    record Streaming(SessionId session, JsonNode requestId, @Nullable String taskId, boolean mayAskLinks,
            @Nullable String cursor, Set<String> seen, List<OpenAsk> open) implements Bookmark {

        static Streaming of(Session session, Message.Request request, @Nullable String taskId, boolean mayAskLinks) {
            return new Streaming(session.id(), request.id(), taskId, mayAskLinks, null, Set.of(), List.of());
        }

        Streaming at(@Nullable String newCursor, Set<String> nowSeen, List<OpenAsk> nowOpen) {
            return new Streaming(session, requestId, taskId, mayAskLinks, newCursor, Set.copyOf(nowSeen),
                    List.copyOf(nowOpen));
        }
    }

    /** An in-band ask, which came on the call's own stream or else on the session's standing one. */
    record OpenAsk(JsonNode id, AskKind kind, boolean onCallStream) {}

    static Bookmark of(Continuation continuation) {
        return Json.MAPPER.treeToValue(continuation.state(), Bookmark.class);
    }

    default Continuation continuation(Continuation.Tie tie, boolean takesDecline) {
        return new Continuation(tie, takesDecline, Json.MAPPER.valueToTree(this));
    }

    default Outcome deferred(Duration pause, boolean repeatable) {
        return new Outcome.Deferred(continuation(Continuation.Tie.FREE, true), pause, repeatable);
    }
}
