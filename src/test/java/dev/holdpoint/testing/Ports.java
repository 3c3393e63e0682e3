package dev.holdpoint.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.atomic.AtomicInteger;

/** Ports for servers that must come back on the same one. */
public final class Ports {

    // Below the range that the system gives to clients, and in a block that depends on this process, so that nobody
    // takes a port between our choosing it and the server's binding it.
    private static final int FIRST = 10_000;
    private static final int COUNT = 22_000;
    private static final AtomicInteger NEXT = new AtomicInteger((int) (ProcessHandle.current().pid() * 211 % COUNT));

    private Ports() {}

    public static int free() {
        for (int tries = 0; tries < 100; tries++) {
            try (var socket = new ServerSocket(FIRST + NEXT.getAndIncrement() % COUNT, 1,
                    InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (IOException _) {
                // Taken: try the next.
            }
        }
        throw new IllegalStateException("No free port");
    }
}
