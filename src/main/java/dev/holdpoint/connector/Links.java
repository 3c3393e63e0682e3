package dev.holdpoint.connector;

import dev.holdpoint.protocol.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Error -32042 of revision 2025-11-25: links that must be visited before the call is made once more. */
record Links(List<Ask> asks, Set<String> ids) {

    static final String COMPLETED = "notifications/elicitation/complete";

    private static final int MAX_LINKS = 64;
    /** What browsers take in a link, and {@link URI} only when it is escaped. */
    private static final Pattern LOOSE = Pattern.compile("[ \"<>^`{|}]|%(?!\\p{XDigit}{2})");

    /** Null unless every entry is a URL ask with an id. The error is then the call's own. */
    static @Nullable Links read(Attempt attempt, Message.Failure error) {
        JsonNode entries = error.error().at("/data/elicitations");
        if (!entries.isArray() || entries.isEmpty() || entries.size() > MAX_LINKS) {
            return null;
        }
        Links links = new Links(new ArrayList<>(), new HashSet<>());
        for (JsonNode entry : entries) {
            String id = entry.path("elicitationId").stringValue(null);
            if (id == null || !entry.path("mode").asString("").equals("url")) {
                return null;
            }
            try {
                links.asks.add(attempt.read("link" + (links.asks.size() + 1), "elicitation/create", entry, false));
            } catch (Halt _) {
                return null;
            }
            links.ids.add(id);
        }
        return links;
    }

    static void note(Message.Notification completion, Set<String> completed) {
        if (completed.size() < MAX_LINKS) {
            completed.add(completion.params().path("elicitationId").asString(""));
        }
    }

    static String escaped(String url) {
        return LOOSE.matcher(url.strip()).replaceAll(loose -> "%%%02X".formatted((int) loose.group().charAt(0)));
    }

    /**
     * Asks, and listens on the session for the links' completions. They are matched within this session alone, so two
     * servers that choose the same id never meet.
     */
    void ask(Attempt attempt, Session session, Set<String> completed) {
        var bookmark = new Bookmark.LinksOpen(session.id());
        attempt.hold(bookmark);
        boolean held = session.isListening();
        if (!held) {
            session.detach();
        }
        attempt.tell(new Outcome.Asked("links", asks, bookmark.continuation(Continuation.Tie.FREE, false), held));
        if (held && awaitAll(attempt, session, completed)) {
            // The retry needs the standing stream, which a session has only once.
            session.detach();
            attempt.listener().linksCompleted();
        }
    }

    private boolean awaitAll(Attempt attempt, Session session, Set<String> completed) {
        Set<String> left = new HashSet<>(ids);
        left.removeAll(completed);
        attempt.mailbox().set(Signal.Alarm.TIMEOUT, attempt.invocation().inputTimeout());
        while (!left.isEmpty() && !attempt.isStopped()) {
            Signal signal = attempt.mailbox().next();
            if (signal instanceof Signal.Order || signal instanceof Signal.Alarm) {
                return false;
            }
            if (signal instanceof Signal.StandingEnded && !session.isListening()) {
                attempt.tell(new Outcome.Lost(Faults.NO_RESPONSE));
                return false;
            }
            if (signal instanceof Signal.Heard heard) {
                for (Message message : heard.frame().messages()) {
                    if (message instanceof Message.Notification(var method, var params) && method.equals(COMPLETED)) {
                        left.remove(params.path("elicitationId").asString(""));
                    } else if (message instanceof Message.Request request) {
                        session.refuse(request);
                    }
                }
            }
        }
        return left.isEmpty();
    }
}
