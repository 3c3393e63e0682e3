package dev.holdpoint.call;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.connector.Ask;
import dev.holdpoint.connector.Reply;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** An accepted or declined request whose answer is on its way. Memory is the only place where an answer ever is. */
final class Claim {

    private final InputRequest request;
    private final Map<String, Reply> replies;
    private final Semaphore dispatched = new Semaphore(0);
    private volatile @Nullable Setback setback;

    /** Keeps the request as it was while pending, so that it can be reopened. */
    Claim(InputRequest request, Map<String, Reply> replies) {
        this.request = request;
        this.replies = replies;
    }

    InputRequest request() {
        return request;
    }

    boolean answersServer() {
        return request.asker() == InputRequest.Asker.SERVER;
    }

    /** The answer for a re-run's first ask, if that consists of the very forms that the person saw. */
    Optional<Map<String, Reply>> repliesTo(List<Ask> asks) {
        var unmatched = new ArrayList<>(request.questions());
        var matched = new LinkedHashMap<String, Reply>();
        for (Ask ask : asks) {
            Optional<Question> same = unmatched.stream().filter(question -> isSameForm(question, ask)).findFirst();
            if (same.isEmpty()) {
                return Optional.empty();
            }
            unmatched.remove(same.get());
            matched.put(ask.key(), requireNonNull(replies.get(same.get().key())));
        }
        return unmatched.isEmpty() ? Optional.of(matched) : Optional.empty();
    }

    /** The answer has left, or it is known what became of it. */
    void markDispatched() {
        dispatched.release();
    }

    void awaitDispatch(Deadline deadline) {
        deadline.await(dispatched);
    }

    void suffer(Setback why) {
        setback = why;
    }

    @Nullable
    Setback setback() {
        return setback;
    }

    private static boolean isSameForm(Question question, Ask ask) {
        return question instanceof Question.Form seen && ask instanceof Ask.Form fresh
                && seen.message().equals(fresh.message()) && seen.schema().equals(fresh.schema());
    }
}
