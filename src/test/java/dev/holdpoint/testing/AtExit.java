package dev.holdpoint.testing;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.slf4j.LoggerFactory;

/** Closes what tests left running, newest first, so that nodes stop before their database. */
final class AtExit {

    private static final Deque<AutoCloseable> OPEN = new ConcurrentLinkedDeque<>();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(AtExit::closeNow)));
    }

    private AtExit() {}

    static void close(AutoCloseable resource) {
        OPEN.addFirst(resource);
    }

    private static void closeNow(AutoCloseable resource) {
        try {
            resource.close();
        } catch (Exception e) {
            LoggerFactory.getLogger(AtExit.class).warn("Could not close {}", resource, e);
        }
    }
}
