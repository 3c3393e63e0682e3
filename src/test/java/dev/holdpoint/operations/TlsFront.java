package dev.holdpoint.operations;

import dev.holdpoint.testing.Certificate;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;

/** Serves a loopback server over https. */
final class TlsFront implements AutoCloseable {

    private final URI behind;
    private final ServerSocket front;

    TlsFront(Certificate certificate, String url) throws IOException {
        behind = URI.create(url);
        front = certificate.context().getServerSocketFactory().createServerSocket(0, 512,
                InetAddress.getLoopbackAddress());
        Thread.startVirtualThread(this::accept);
    }

    String url() {
        return "https://127.0.0.1:" + front.getLocalPort() + behind.getPath();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = front.accept();
                var server = new Socket(behind.getHost(), behind.getPort());
                client.setTcpNoDelay(true);
                server.setTcpNoDelay(true);
                Thread.startVirtualThread(() -> pass(client, server));
                Thread.startVirtualThread(() -> pass(server, client));
            }
        } catch (IOException _) {
            // It was closed.
        }
    }

    private static void pass(Socket from, Socket to) {
        try (from; to) {
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException _) {
            // Either end has hung up.
        }
    }

    @Override
    public void close() throws IOException {
        front.close();
    }
}
