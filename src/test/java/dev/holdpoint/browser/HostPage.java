package dev.holdpoint.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.UUID;

/** An application on an origin of its own, whose pages embed the widget under the strictest policy that we support. */
public final class HostPage implements AutoCloseable {

    private final HttpServer server;
    private final String holdpoint;

    public HostPage(String holdpointUrl) {
        holdpoint = holdpointUrl;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.start();
    }

    /** For an instance's {@code allowedOrigins}. */
    public String origin() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** The address of a new page with one widget. */
    public String withWidget(String instance, String token) {
        return with(
                "<holdpoint-inbox instance='%s' token='%s' theme='auto'></holdpoint-inbox>".formatted(instance, token));
    }

    /** The address of a new page that loads the widget's script and holds this markup. */
    public String with(String markup) {
        byte[] page = """
                <!doctype html>
                <html lang="en">
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width">
                <meta name="color-scheme" content="light dark">
                <title>Host</title>
                <script type="module" src="%s/widget.js"></script>
                <main>%s</main>
                """.formatted(holdpoint, markup).getBytes(UTF_8);
        String path = "/" + UUID.randomUUID();
        server.createContext(path, exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().add("Content-Type", "text/html");
                exchange.getResponseHeaders().add("Content-Security-Policy", "default-src 'none'; script-src "
                        + holdpoint + "; connect-src " + holdpoint
                        + "; require-trusted-types-for 'script'; trusted-types lit-html");
                exchange.sendResponseHeaders(200, page.length);
                exchange.getResponseBody().write(page);
            }
        });
        return origin() + path;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
