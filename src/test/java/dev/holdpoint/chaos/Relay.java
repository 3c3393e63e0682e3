package dev.holdpoint.chaos;

import dev.holdpoint.testing.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hc.core5.io.Closer;

/** A stretch of network to a loopback port, on which the connections can be cut. */
final class Relay implements AutoCloseable {

    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final int port = Ports.free();
    private final int toPort;
    private ServerSocket entrance;

    Relay(int toPort) throws IOException {
        this.toPort = toPort;
        open();
    }

    int port() {
        return port;
    }

    /** Takes connections again after {@link #close}. */
    void open() throws IOException {
        var opened = new ServerSocket(port, 512, LOOPBACK);
        entrance = opened;
        Thread.startVirtualThread(() -> {
            while (!opened.isClosed()) {
                connectNext(opened);
            }
        });
    }

    void cut() {
        sockets.forEach(Closer::closeQuietly);
    }

    private void connectNext(ServerSocket from) {
        Socket near = null;
        try {
            near = from.accept();
            var far = new Socket(LOOPBACK, toPort);
            carry(near, far);
            carry(far, near);
        } catch (IOException _) {
            Closer.closeQuietly(near);
        }
    }

    private void carry(Socket from, Socket to) {
        sockets.add(from);
        Thread.startVirtualThread(() -> {
            try (from; to) {
                to.setTcpNoDelay(true);
                from.getInputStream().transferTo(to.getOutputStream());
            } catch (IOException _) {
                // One end is gone, and now the other is too.
            } finally {
                sockets.remove(from);
            }
        });
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        cut();
    }
}
