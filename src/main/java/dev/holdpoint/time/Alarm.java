package dev.holdpoint.time;

import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import io.netty.util.Timer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * For a limit that is set thousands of times a second and hardly ever reached. A timed wait of a virtual thread wakes
 * the scheduler's timer thread when it begins and again when it ends. An alarm wakes nobody, and rings up to a tick late.
 */
public final class Alarm implements AutoCloseable {

    private static final long TICK_MILLIS = 20;
    private static final Timer WHEEL = new HashedWheelTimer(Thread.ofPlatform().name("alarms").daemon().factory(),
            TICK_MILLIS, TimeUnit.MILLISECONDS, 4096, false, -1, Thread::startVirtualThread);

    private final Timeout timeout;

    private Alarm(Timeout timeout) {
        this.timeout = timeout;
    }

    /** The action runs on a thread of its own, unless the alarm is closed first. */
    public static Alarm after(Duration delay, Runnable action) {
        return new Alarm(
                WHEEL.newTimeout(_ -> action.run(), TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS));
    }

    @Override
    public void close() {
        timeout.cancel();
    }
}
