package dev.holdpoint.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.Locale;

/**
 * Either end of a kept-alive HTTP/1.1 connection on loopback. It shares the processor with what it measures, so it
 * does only what the benchmark needs, with one write and mostly one read for each message.
 */
public final class HttpConnection implements Closeable {

    private final Socket socket;
    private final InputStream in;
    private final OutputStream out;
    private final byte[] buffer = new byte[8192];
    private int position;
    private int limit;

    HttpConnection(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        this.socket = socket;
        this.in = socket.getInputStream();
        this.out = socket.getOutputStream();
    }

    public static HttpConnection to(int port) throws IOException {
        return new HttpConnection(new Socket(InetAddress.getLoopbackAddress(), port));
    }

    /** Here and below, each header in {@code headers} ends with CRLF. */
    public HttpMessage post(String path, String headers, String json) throws IOException {
        send(requestHead("POST", path, headers), json);
        return read();
    }

    HttpMessage get(String path, String headers) throws IOException {
        sendGet(path, headers);
        return read();
    }

    void sendGet(String path, String headers) throws IOException {
        write(requestHead("GET", path, headers) + "\r\n");
    }

    public void respond(int status, String headers, String json) throws IOException {
        send("HTTP/1.1 " + status + " \r\n" + headers, json);
    }

    void write(String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }

    HttpMessage read() throws IOException {
        String startLine = line();
        var headers = new HashMap<String, String>();
        for (String line = line(); !line.isEmpty(); line = line()) {
            int colon = line.indexOf(':');
            headers.put(line.substring(0, colon).toLowerCase(Locale.ROOT), line.substring(colon + 1).strip());
        }
        return new HttpMessage(startLine, headers, headers.containsKey("transfer-encoding")
                ? chunks()
                : bytes(Integer.parseInt(headers.getOrDefault("content-length", "0"))));
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private String requestHead(String method, String path, String headers) {
        return method + " " + path + " HTTP/1.1\r\nHost: 127.0.0.1:" + socket.getPort() + "\r\n" + headers;
    }

    private void send(String head, String json) throws IOException {
        write(head + "Content-Type: application/json\r\nContent-Length: " + json.getBytes(UTF_8).length + "\r\n\r\n"
                + json);
    }

    private byte[] chunks() throws IOException {
        var body = new ByteArrayOutputStream();
        int size;
        do {
            size = Integer.parseInt(line(), 16);
            body.writeBytes(bytes(size));
            line();
        } while (size > 0);
        return body.toByteArray();
    }

    private byte[] bytes(int count) throws IOException {
        byte[] bytes = new byte[count];
        int buffered = Math.min(count, limit - position);
        System.arraycopy(buffer, position, bytes, 0, buffered);
        position += buffered;
        if (in.readNBytes(bytes, buffered, count - buffered) < count - buffered) {
            throw new EOFException("The connection was closed within a body");
        }
        return bytes;
    }

    String line() throws IOException {
        while (true) {
            for (int i = position; i < limit; i++) {
                if (buffer[i] == '\n') {
                    String line = new String(buffer, position, i - 1 - position, ISO_8859_1);
                    position = i + 1;
                    return line;
                }
            }
            refill();
        }
    }

    private void refill() throws IOException {
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        limit -= position;
        position = 0;
        int read = in.read(buffer, limit, buffer.length - limit);
        if (read <= 0) {
            throw new EOFException("The connection was closed, or a header is too long");
        }
        limit += read;
    }
}
