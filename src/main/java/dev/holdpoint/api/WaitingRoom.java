package dev.holdpoint.api;

import static java.util.Objects.requireNonNullElse;

import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.async.DeferredResult;

/** For the long-polls that very many clients are in at once. It holds as many as the heap can bear. */
@Component
public class WaitingRoom {

    /** A waiting poll takes about 62 KiB, and the rest of the node needs room too. */
    private static final long HEAP_PER_POLL = 90 << 10;
    private static final long HEAP_WHEN_IDLE = 96 << 20;
    private static final int FEWEST = 100;

    private final int size;
    private final Semaphore places;

    WaitingRoom(RequestSettings settings) {
        long affordable = (Runtime.getRuntime().maxMemory() - HEAP_WHEN_IDLE) / HEAP_PER_POLL;
        size = requireNonNullElse(settings.waitingPolls(), Math.clamp(affordable, FEWEST, Integer.MAX_VALUE));
        places = new Semaphore(size);
    }

    /**
     * Makes the response on a new thread, whose stack has none of the container's frames: they take about 25 KiB. The
     * work must end by itself.
     */
    public <T> DeferredResult<T> admit(Supplier<T> work) {
        if (!places.tryAcquire()) {
            throw new Problem(HttpStatus.SERVICE_UNAVAILABLE, "too_many_polls", "This node is at its limit of " + size
                    + " waiting polls. Try again in a moment, or ask the operator for more memory or nodes.");
        }
        var response = new DeferredResult<T>(0L);
        Thread.startVirtualThread(() -> {
            try {
                response.setResult(work.get());
            } catch (RuntimeException | Error e) {
                response.setErrorResult(e);
            } finally {
                places.release();
            }
        });
        return response;
    }
}
