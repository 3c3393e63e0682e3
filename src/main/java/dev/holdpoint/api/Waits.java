package dev.holdpoint.api;

import java.time.Duration;
import java.util.function.Supplier;
import org.springframework.web.context.request.async.DeferredResult;

/** The {@code wait} parameter of a long-poll. */
public final class Waits {

    static final int MAX_SECONDS = 60;

    private Waits() {}

    public static Duration of(int seconds) {
        if (seconds < 0 || seconds > MAX_SECONDS) {
            throw Problem
                    .badRequest("'wait' must be from 0 to " + MAX_SECONDS + " seconds. To wait longer, ask again.");
        }
        return Duration.ofSeconds(seconds);
    }

    /**
     * Makes a response on a new thread, for a wait that very many requests are in at once. That thread's stack has none
     * of the container's frames, which take about 25 KiB. The work must end by itself.
     */
    public static <T> DeferredResult<T> aside(Supplier<T> work) {
        var response = new DeferredResult<T>(0L);
        Thread.startVirtualThread(() -> {
            try {
                response.setResult(work.get());
            } catch (RuntimeException | Error e) {
                response.setErrorResult(e);
            }
        });
        return response;
    }
}
