package dev.holdpoint.api;

import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Virtual threads that are used again, for requests and calls. That is not to save threads, which are cheap: Tink keeps a
 * cipher and a random generator in thread-locals, and making them anew costs several times what sealing does.
 */
public final class Workers {

    /** So many wait for work without a timeout, since a timed wait costs more than the hand-over itself. */
    private static final int KEPT = 512;
    private static final int IDLE_SECONDS = 10;
    private static final Executor POOL = new ThreadPoolExecutor(KEPT, Integer.MAX_VALUE, IDLE_SECONDS, TimeUnit.SECONDS,
            new SynchronousQueue<>(), Thread.ofVirtual().name("worker-", 0).factory());

    private Workers() {}

    /** Starts the work at once. There is no queue and no bound. */
    public static void start(Runnable work) {
        POOL.execute(work);
    }
}
