package dev.holdpoint.egress;

import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import javax.net.ssl.SSLSocket;
import org.apache.hc.client5.http.io.ManagedHttpClientConnection;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.jspecify.annotations.Nullable;

/**
 * A pooled connection that differs from HttpClient's own in two ways: it has no header or wire log that a log level
 * could turn on, and it finds out whether it is stale without waiting a millisecond.
 */
final class QuietConnection extends DefaultBHttpClientConnection implements ManagedHttpClientConnection {

    /** Small buffers, because thousands of these sit idle under held streams. */
    private static final Http1Config CONFIG = Http1Config.custom()
            .setBufferSize(4096).setMaxLineLength(32 * 1024).setMaxHeaderCount(200).build();

    private volatile @Nullable Socket socket;

    QuietConnection() {
        super(CONFIG);
    }

    @Override
    public void bind(Socket plain) throws IOException {
        super.bind(plain);
        socket = plain;
    }

    @Override
    public void bind(SSLSocket secure, Socket plain) throws IOException {
        super.bind(secure, plain);
        socket = plain;
    }

    @Override
    public @Nullable Socket getSocket() {
        return socket;
    }

    /** An idle connection has nothing to read. Its end, a TLS close alert or stray bytes all make it unfit. */
    @Override
    public boolean isStale() throws IOException {
        Socket bound = socket;
        if (bound == null || !isOpen()) {
            return true;
        }
        SocketChannel channel = bound.getChannel();
        channel.configureBlocking(false);
        int read = channel.read(ByteBuffer.allocate(1));
        channel.configureBlocking(true);
        return read != 0;
    }

    @Override
    public void passivate() {}

    @Override
    public void activate() {}
}
