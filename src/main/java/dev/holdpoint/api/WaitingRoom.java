package dev.holdpoint.api;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.memory.Budget;
import dev.holdpoint.memory.Share;
import dev.holdpoint.memory.Weights;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.async.DeferredResult;

/** Lets in what will stay for long while the node's {@link Budget} lasts, and refuses the rest at once. */
@Component
public class WaitingRoom {

    private static final String TOO_MANY_POLLS = "too_many_polls";

    private final Budget budget;
    private final int mostPolls;
    private final Semaphore polls;

    WaitingRoom(Budget budget, RequestSettings settings) {
        this.budget = budget;
        mostPolls = requireNonNullElse(settings.waitingPolls(), Integer.MAX_VALUE);
        polls = new Semaphore(mostPolls);
    }

    /** Throws if there is no room. */
    public Share enter(UUID tenantId, long weight) {
        return budget.draw(tenantId, weight).orElseThrow(() -> full("node_full"));
    }

    /** For a request with an answer in it, which finds room after new work no longer does. Throws if there is none. */
    public Share enterToAnswer(UUID tenantId, long weight) {
        return budget.drawToAnswer(tenantId, weight).orElseThrow(() -> full("node_full"));
    }

    /** For a call that is under way or has been answered, and so cannot be refused. */
    public Share squeezeIn(long weight) {
        return budget.overdraw(weight);
    }

    /** For a read that may wait. One that does not is always served. */
    public Share enterFor(UUID tenantId, Duration wait) {
        return wait.isZero() ? Share.NONE : enter(tenantId, Weights.REQUEST);
    }

    /** For a request that acts and then waits for the outcome. Without room it still acts, and is given no wait. */
    public <T> T waitIfRoom(UUID tenantId, Duration wait, Function<Duration, T> work) {
        Optional<Share> room = wait.isZero() ? Optional.empty() : budget.draw(tenantId, Weights.REQUEST);
        try (var _ = room.orElse(Share.NONE)) {
            return work.apply(room.isPresent() ? wait : Duration.ZERO);
        }
    }

    /**
     * For the polls that very many clients are in at once. Makes the response on a new thread, whose stack has none of
     * the container's frames: they take about 25 KiB. The work must end by itself.
     */
    public <T> DeferredResult<T> poll(UUID tenantId, Supplier<T> work) {
        Share share = budget.draw(tenantId, Weights.POLL).orElseThrow(() -> full(TOO_MANY_POLLS));
        if (!polls.tryAcquire()) {
            share.close();
            throw new Problem(HttpStatus.SERVICE_UNAVAILABLE, TOO_MANY_POLLS, "This node is at its limit of "
                    + mostPolls + " waiting polls (HOLDPOINT_LIMITS_WAITING_POLLS). Try again in a moment, or ask the"
                    + " operator to raise it.");
        }
        var response = new DeferredResult<T>(0L);
        Thread.startVirtualThread(() -> {
            try (share) {
                response.setResult(work.get());
            } catch (RuntimeException | Error e) {
                response.setErrorResult(e);
            } finally {
                polls.release();
            }
        });
        return response;
    }

    private Problem full(String code) {
        return new Problem(HttpStatus.SERVICE_UNAVAILABLE, code, "This node is at its limit of " + (budget.size() >> 20)
                + " MiB for calls, waits and streams (HOLDPOINT_LIMITS_HELD_MEMORY), and did nothing. Try again in a"
                + " moment, or ask the operator for a larger heap or more nodes.");
    }
}
