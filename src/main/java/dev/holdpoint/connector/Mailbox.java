package dev.holdpoint.connector;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Brings a call's two streams, its alarms and orders from outside to one thread, which then needs no lock. */
final class Mailbox {

    /** Readers wait when this many frames are unread, so that a chatty server cannot fill the heap. */
    private static final int MAX_FRAMES = 16;

    private final BlockingQueue<Signal> signals = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(MAX_FRAMES);
    private final Map<Signal.Alarm, Long> alarms = new EnumMap<>(Signal.Alarm.class);
    private volatile boolean closed;

    void post(Signal signal) {
        if (signal instanceof Signal.Heard) {
            room.acquireUninterruptibly();
        }
        if (closed) {
            room.release();
        } else {
            signals.add(signal);
        }
    }

    void set(Signal.Alarm alarm, Duration fromNow) {
        alarms.put(alarm, System.nanoTime() + fromNow.toNanos());
    }

    void clear(Signal.Alarm alarm) {
        alarms.remove(alarm);
    }

    void clearAlarms() {
        alarms.clear();
    }

    /** Waits for the next signal. An alarm that is due goes first, so that no flood of frames can hold it off. */
    Signal next() {
        while (true) {
            long wait = Long.MAX_VALUE;
            for (Signal.Alarm alarm : alarms.keySet()) {
                long left = requireNonNull(alarms.get(alarm)) - System.nanoTime();
                if (left <= 0) {
                    alarms.remove(alarm);
                    return alarm;
                }
                wait = Math.min(wait, left);
            }
            Signal signal = take(wait);
            if (signal instanceof Signal.Heard) {
                room.release();
            }
            if (signal != null) {
                return signal;
            }
        }
    }

    /** Frees the readers that wait for room: each passes the permit on. */
    void close() {
        closed = true;
        room.release();
    }

    private @Nullable Signal take(long nanos) {
        try {
            return nanos == Long.MAX_VALUE ? signals.take() : signals.poll(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Signal.Order.STOP;
        }
    }
}
