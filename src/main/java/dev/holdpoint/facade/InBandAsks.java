package dev.holdpoint.facade;

import dev.holdpoint.call.Question;
import dev.holdpoint.call.RequestView;
import dev.holdpoint.event.Registration;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.store.Ids;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.StringNode;

/** The asks on one legacy stream: sends them one at a time, and withdraws the one that is no longer needed. */
final class InBandAsks implements AutoCloseable {

    private final Turn turn;
    private final UUID callId;
    private final InBandAnswers answers;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile @Nullable AskId open;
    private @Nullable Registration listening;
    private @Nullable Questionnaire shown;
    private @Nullable AskId lastShown;
    private int tries;
    private volatile boolean failed;

    /** @param carried the ask that the client already has, on a resumed stream */
    InBandAsks(Turn turn, UUID callId, InBandAnswers answers, @Nullable String carried) {
        this.turn = turn;
        this.callId = callId;
        this.answers = answers;
        open = carried == null ? null : AskId.in(carried).orElse(null);
    }

    /** Brings the client up to date with the request that is pending now, or with there being none. */
    void show(@Nullable RequestView request) {
        locked(() -> {
            if (open != null && (request == null || !open.isFor(request))) {
                withdraw(request == null);
            }
            if (request == null || shown != null) {
                return;
            }
            if (open != null) {
                shown = Questionnaire.of(request, turn.client());
                listen(open);
                heard(open);
                return;
            }
            // An answer that did not reach the server reopens its request.
            tries = lastShown != null && lastShown.isFor(request) ? tries + 1 : 0;
            failed = tries >= Ticket.MAX_TRIES;
            if (!failed) {
                shown = Questionnaire.of(request, turn.client());
                ask(shown, 0, "");
            }
        });
    }

    /** Whether a person is looking at a question. */
    boolean areOpen() {
        return !failed && open != null;
    }

    /** Whether the client could not answer after all. */
    boolean haveFailed() {
        return failed;
    }

    @Override
    public void close() {
        locked(() -> withdraw(false));
    }

    private void ask(Questionnaire questionnaire, int step, String complaint) {
        Ticket ticket = questionnaire.ticket(tries);
        var id = new AskId(Ids.next(), ticket.requestId(), step, ticket.rerun(), ticket.verbatim() != null);
        Questionnaire.Item item = questionnaire.items().get(step);
        listen(id);
        turn.outlet().send(
                new Message.Request(StringNode.valueOf(id.text()), item.method(),
                        questionnaire.paramsOf(item, complaint)),
                Bookmark.of(turn, callId, id.text()));
    }

    private void listen(AskId id) {
        stopListening();
        open = id;
        lastShown = id;
        listening = answers.expect(id, () -> locked(() -> heard(id)));
    }

    private void heard(AskId id) {
        Questionnaire questionnaire = shown;
        if (questionnaire == null || !id.equals(open)) {
            return;
        }
        answers.sequelTo(turn.visit(), id).ifPresent(sequel -> {
            tries += sequel.complaint().isEmpty() ? 0 : 1;
            failed = sequel.step() < 0 || tries >= Ticket.MAX_TRIES;
            if (!failed) {
                ask(questionnaire, sequel.step(), sequel.complaint());
            }
        });
    }

    /** @param resolved whether the links that the client was sent need no more of the person */
    private void withdraw(boolean resolved) {
        if (open != null && !failed && (listening == null || answers.isAwaited(open))) {
            turn.outlet().send(new Message.Notification("notifications/cancelled",
                    Json.object().put("requestId", open.text()).put("reason", "The question is no longer open.")),
                    Bookmark.of(turn, callId, null));
        }
        if (resolved && shown != null && shown.request().questions().getFirst() instanceof Question.Authorization) {
            turn.outlet().send(new Message.Notification("notifications/elicitation/complete",
                    Json.object().set("elicitationId", shown.items().getFirst().params().get("elicitationId"))));
        }
        stopListening();
        open = null;
        shown = null;
        failed = false;
    }

    private void stopListening() {
        if (listening != null) {
            listening.close();
            listening = null;
        }
    }

    private void locked(Runnable work) {
        lock.lock();
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }
}
