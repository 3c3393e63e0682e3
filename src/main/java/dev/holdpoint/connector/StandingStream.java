package dev.holdpoint.connector;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A session's GET stream, on which a server may ask, ping or announce at any time. */
final class StandingStream {

    private static final Duration USUAL_RETRY = Duration.ofSeconds(1);
    /** After a 409, the node that had the stream is about to let go of it. */
    private static final Duration SHORTEST_RETRY = Duration.ofMillis(100);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);
    private static final Duration PROMPT = Duration.ofSeconds(2);
    /** A connection that lasted this long was in order, however it ended: proxies cut the ones that are idle. */
    private static final Duration HEALTHY = Duration.ofSeconds(10);
    /** Some servers send no head until their first event. */
    private static final Duration UNLIMITED = Duration.ofDays(365);

    private final Session session;
    private final Habits habits;
    private final Clock clock;

    /** The wire that is being read; a reader stops when it is no longer this one. Guarded by this. */
    private @Nullable Wire reading;
    private volatile boolean offered = true;

    StandingStream(Session session, Habits habits, Clock clock) {
        this.session = session;
        this.habits = habits;
        this.clock = clock;
    }

    /** Opens the stream unless it is open, and waits a little for the server to take it. */
    void open() {
        CountDownLatch settled = new CountDownLatch(1);
        synchronized (this) {
            if (reading != null || !offered) {
                return;
            }
            Wire wire = session.newWire();
            reading = wire;
            Thread.startVirtualThread(() -> keepReading(wire, settled));
        }
        try {
            if (!settled.await(habits.headWait().toMillis(), TimeUnit.MILLISECONDS)) {
                habits.sentHead(false);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized boolean isOpen() {
        return reading != null;
    }

    synchronized void close() {
        if (reading != null) {
            reading.cancel();
            reading = null;
        }
    }

    private void keepReading(Wire wire, CountDownLatch settled) {
        Position position = new Position(null);
        try {
            for (int failures = 0; isWanted(wire, failures == 0 && settled.getCount() > 0);) {
                Duration pause;
                Instant healthyFrom = clock.instant().plus(HEALTHY);
                try {
                    read(wire, position, settled);
                    failures = 0;
                    pause = position.retry(USUAL_RETRY);
                } catch (Halt halt) {
                    offered = halt.status() != 405;
                    // A stream that is refused only on its return waits for a sign-in or a refresh.
                    if (!halt.isPassing() && !(halt.status() == 401 && settled.getCount() == 0)) {
                        return;
                    }
                    if (clock.instant().isAfter(healthyFrom)) {
                        failures = 0;
                    }
                    if (halt.status() != 409) {
                        settled.countDown();
                    }
                    pause = SHORTEST_RETRY.multipliedBy(1L << Math.min(failures++, 10));
                }
                if (!isWanted(wire, false)) {
                    return;
                }
                Thread.sleep(Math.clamp(pause.toMillis(), SHORTEST_RETRY.toMillis(), LONGEST_RETRY.toMillis()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            forget(wire);
            settled.countDown();
            session.standingEnded();
        }
    }

    private void read(Wire wire, Position position, CountDownLatch settled) throws Halt {
        long start = System.nanoTime();
        try (Inflow inflow = wire.get(session.id().headers(), position.cursor(), UNLIMITED)) {
            inflow.limit(null);
            if (System.nanoTime() - start < PROMPT.toNanos()) {
                habits.sentHead(true);
            }
            settled.countDown();
            for (Inflow.Frame frame = inflow.next(); frame != null; frame = inflow.next()) {
                position.pass(frame);
                session.receiveStanding(frame);
            }
        }
    }

    /** The stream of an idle session is not opened again until the next call. */
    private synchronized boolean isWanted(Wire wire, boolean first) {
        if (!first && !session.isOccupied()) {
            forget(wire);
        }
        return wire.equals(reading);
    }

    private synchronized void forget(Wire wire) {
        if (wire.equals(reading)) {
            reading = null;
        }
    }
}
