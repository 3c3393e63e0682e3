package dev.holdpoint.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Serves loopback with a virtual thread for each connection. */
public final class HttpServer {

    public interface Handler {
        void handle(HttpMessage request, HttpConnection connection) throws IOException;
    }

    private HttpServer() {}

    /** Returns only when the process ends. */
    public static void serve(int port, Handler handler) throws IOException {
        try (var listener = new ServerSocket(port, 4096, InetAddress.getLoopbackAddress())) {
            while (true) {
                Socket socket = listener.accept();
                Thread.startVirtualThread(() -> converse(socket, handler));
            }
        }
    }

    private static void converse(Socket socket, Handler handler) {
        try (var connection = new HttpConnection(socket)) {
            while (true) {
                handler.handle(connection.read(), connection);
            }
        } catch (IOException _) {
            // The client has hung up.
        }
    }
}
