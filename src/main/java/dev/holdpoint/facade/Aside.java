package dev.holdpoint.facade;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Work that no request waits for. Its failure is logged by kind alone, since a message might quote content. */
final class Aside {

    private static final Logger log = LoggerFactory.getLogger(Aside.class);

    private Aside() {}

    static void run(Runnable work) {
        Thread.startVirtualThread(guarded(work));
    }

    static Runnable guarded(Runnable work) {
        return () -> {
            try {
                work.run();
            } catch (RuntimeException e) {
                log.warn("Background work of the MCP door failed: {}", e.getClass().getSimpleName());
            }
        };
    }
}
