package dev.holdpoint.facade;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.call.CallView;
import dev.holdpoint.call.Observer;
import dev.holdpoint.protocol.Message;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Passes a call's progress and log messages to the client that asked for them. */
final class Relay implements Observer {

    static final String LOG = "notifications/message";
    private static final String PROGRESS = "notifications/progress";
    /** The call's row lags behind what is heard here, so this is well over the 100 log messages that it keeps. */
    private static final int REMEMBERED = 1000;

    private final Turn turn;
    private final Supplier<LogLevel> lookUp;
    private final Deque<Integer> sentLogs = new ArrayDeque<>(0);
    private double progress = Double.NEGATIVE_INFINITY;
    private volatile @Nullable LogLevel level;

    /** The level is looked up at the first log message, since that may cost a statement. */
    Relay(Turn turn, Supplier<LogLevel> lookUp) {
        this.turn = turn;
        this.lookUp = lookUp;
    }

    @Override
    public synchronized void notified(String method, JsonNode params) {
        ObjectNode own = Envelope.copyOf(params);
        if (method.equals(LOG)) {
            remember(own);
            turn.outlet().offer(new Message.Notification(LOG, own), () -> level().admits(own));
        } else if (method.equals(PROGRESS) && turn.meta("progressToken").isValueNode()
                && own.path("progress").asDouble(progress) > progress) {
            // Progress must grow, although a server starts anew with each round.
            progress = own.path("progress").asDouble();
            turn.outlet().offer(
                    new Message.Notification(PROGRESS, own.set("progressToken", turn.meta("progressToken"))),
                    () -> true);
        }
    }

    /** Takes the log messages so far as sent. */
    synchronized void skip(CallView call) {
        unsent(call).forEach(this::remember);
    }

    /** Sends what the call's row has and this node did not hear. */
    synchronized void catchUp(CallView call) {
        unsent(call).forEach(log -> notified(LOG, log));
        if (call.progress() != null) {
            notified(PROGRESS, call.progress());
        }
    }

    private List<JsonNode> unsent(CallView call) {
        var sent = new ArrayDeque<>(sentLogs);
        var unsent = new ArrayList<JsonNode>();
        for (JsonNode log : requireNonNullElse(call.logs(), List.<JsonNode>of())) {
            if (!sent.removeFirstOccurrence(digest(log))) {
                unsent.add(log);
            }
        }
        return unsent;
    }

    private void remember(JsonNode log) {
        if (sentLogs.size() == REMEMBERED) {
            sentLogs.removeFirst();
        }
        sentLogs.add(digest(log));
    }

    private static Integer digest(JsonNode log) {
        return Objects.hash(log.path("level"), log.path("logger"), log.path("data"));
    }

    private LogLevel level() {
        LogLevel known = level;
        if (known == null) {
            known = lookUp.get();
            level = known;
        }
        return known;
    }
}
