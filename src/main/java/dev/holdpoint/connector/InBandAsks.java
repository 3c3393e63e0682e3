package dev.holdpoint.connector;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The asks that a server has sent in the course of one legacy request. */
final class InBandAsks {

    /** The key of an in-band ask's one question. Its JSON-RPC id differs from run to run. */
    static final String KEY = "input";

    private static final int MAX_OPEN = 64;

    private final Set<String> seen;
    private final List<Bookmark.OpenAsk> open = new ArrayList<>(1);
    private final Map<JsonNode, JsonNode> progressTokens = new HashMap<>();

    private @Nullable JsonNode last;
    private Bookmark.@Nullable OpenAsk lastAnswered;
    private @Nullable JsonNode tokenOfLastAnswered;
    private boolean lastAbandoned;
    private boolean anyAbandoned;
    private long progress;

    /** The bookmark's own ask counts as answered: nobody takes up a stream before that. */
    InBandAsks(Bookmark.Streaming from) {
        seen = new HashSet<>(from.seen());
        last = from.open().isEmpty() ? null : from.open().getLast().id();
    }

    /** An id as text, in which the number 0 and the string "0" differ. */
    static String name(JsonNode id) {
        return id.toString();
    }

    /** Reads a new ask. Null for one that a replay has only repeated. */
    @Nullable
    Ask add(Attempt attempt, Message.Request request, boolean onCallStream) throws Halt {
        if (seen.contains(name(request.id()))) {
            return null;
        }
        Ask ask;
        AskKind kind = AskKind.FORM;
        try {
            if (open.size() >= MAX_OPEN) {
                throw Halt.failed(Faults.malformedAsk("more than " + MAX_OPEN + " are open at once"));
            }
            ask = attempt.read(KEY, request.method(), request.params(), true);
            kind = AskKind.of(ask);
        } finally {
            // One that cannot be read is open too, so that a release reaches it.
            open.add(new Bookmark.OpenAsk(request.id(), kind, onCallStream));
        }
        seen.add(name(request.id()));
        last = request.id();
        lastAbandoned = false;
        JsonNode token = request.params().path(Mcp.META).get("progressToken");
        if (token != null) {
            progressTokens.put(request.id(), token);
        }
        return ask;
    }

    /** Forgets the asks so far, for a stream that has never been replayed and whose server may use an id again. */
    void forgetAnswered() {
        seen.removeIf(name -> open.stream().noneMatch(ask -> name(ask.id()).equals(name)));
    }

    void answered() {
        if (!open.isEmpty()) {
            lastAnswered = open.removeFirst();
            tokenOfLastAnswered = progressTokens.remove(lastAnswered.id());
        }
    }

    void reopened() {
        if (lastAnswered != null) {
            open.addFirst(lastAnswered);
            if (tokenOfLastAnswered != null) {
                progressTokens.put(lastAnswered.id(), tokenOfLastAnswered);
            }
            lastAnswered = null;
        }
    }

    /** False if the id is not that of an ask of ours. */
    boolean abandon(JsonNode id) {
        if (!seen.contains(name(id))) {
            return false;
        }
        open.removeIf(ask -> ask.id().equals(id));
        progressTokens.remove(id);
        anyAbandoned = true;
        lastAbandoned |= id.equals(last);
        return true;
    }

    /** Progress from us resets the timer with which some servers wait. */
    List<Message> keepAlives() {
        progress++;
        return progressTokens.values().stream().<Message>map(token -> new Message.Notification("notifications/progress",
                Json.object().set("progressToken", token).put("progress", progress))).toList();
    }

    boolean wantKeepAlive() {
        return !progressTokens.isEmpty();
    }

    boolean isWaiting() {
        return !open.isEmpty();
    }

    boolean mayYetBeAbandoned() {
        return last != null && !lastAbandoned;
    }

    boolean lastWasAbandoned() {
        return lastAbandoned;
    }

    boolean allWereAnswered() {
        return open.isEmpty() && !anyAbandoned;
    }

    Bookmark.Streaming mark(Bookmark.Streaming stream, @Nullable String cursor) {
        return stream.at(cursor, seen, open);
    }
}
