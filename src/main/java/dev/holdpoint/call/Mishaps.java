package dev.holdpoint.call;

import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.RecoverableDataAccessException;
import org.springframework.dao.TransientDataAccessException;

/** Failures of our own, in work that no request is waiting for. */
final class Mishaps {

    private static final Logger LOG = LoggerFactory.getLogger(Mishaps.class);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(250);

    private Mishaps() {}

    /** Logs where it failed but not the message, which may quote content. */
    static void log(UUID callId, Throwable failure) {
        var withoutMessage = new RuntimeException(failure.getClass().getName());
        withoutMessage.setStackTrace(failure.getStackTrace());
        LOG.error("Work on call {} failed", callId, withoutMessage);
    }

    /** Waits out a database that is down, for work whose result would otherwise be lost. */
    static <T extends @Nullable Object> T patiently(Supplier<T> work) {
        while (true) {
            try {
                return work.get();
            } catch (DataAccessResourceFailureException | TransientDataAccessException
                    | RecoverableDataAccessException e) {
                LockSupport.parkNanos(RETRY_PAUSE.toNanos());
            }
        }
    }
}
