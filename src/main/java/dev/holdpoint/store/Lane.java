package dev.holdpoint.store;

import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Lets work that comes in herds use only so many connections at a time, which leaves the rest of the pool to calls. */
public final class Lane {

    private final Semaphore connections;

    public Lane(int width) {
        connections = new Semaphore(width, true);
    }

    public <T> T get(Supplier<T> statements) {
        connections.acquireUninterruptibly();
        try {
            return statements.get();
        } finally {
            connections.release();
        }
    }

    /** For work that can be left undone. */
    public <T> Optional<T> ifFree(Supplier<T> statements) {
        if (!connections.tryAcquire()) {
            return Optional.empty();
        }
        try {
            return Optional.of(statements.get());
        } finally {
            connections.release();
        }
    }

    public void run(Runnable statements) {
        get(() -> {
            statements.run();
            return true;
        });
    }
}
