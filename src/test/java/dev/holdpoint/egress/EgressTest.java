package dev.holdpoint.egress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.holdpoint.egress.EgressFailure.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;
import org.springframework.util.unit.DataSize;

class EgressTest {

    private static final Duration LONG = Duration.ofSeconds(30);

    private final Egress egress = egress("127.0.0.1/32");
    private final List<HttpExchange> seen = new CopyOnWriteArrayList<>();
    private volatile HttpHandler handler = exchange -> reply(exchange, 200, "ok");
    private HttpServer server = start(0);

    @AfterEach
    void stop() {
        egress.close();
        server.stop(0);
    }

    @Test
    void usesOneConnectionForManyRequests() throws IOException {
        for (int i = 0; i < 3; i++) {
            assertThat(egress.fetch(post(LONG)).body()).asString(UTF_8).isEqualTo("ok");
        }
        assertThat(seen).extracting(HttpExchange::getRemoteAddress).containsOnly(seen.getFirst().getRemoteAddress());
    }

    @Test
    void doesNotSendOnAConnectionThatTheServerClosed() throws IOException {
        egress.fetch(post(LONG));
        server.stop(0);
        server = start(server.getAddress().getPort());

        assertThat(egress.fetch(post(LONG)).status()).isEqualTo(200);
        assertThat(seen).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {307, 401, 429, 503})
    void neverRepeatsOrFollowsAndKeepsNoCookie(int status) throws IOException {
        handler = exchange -> {
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.getResponseHeaders().add("Set-Cookie", "tenant=a");
            reply(exchange, status, "no");
        };
        assertThat(egress.fetch(post(LONG)).headers().get("location")).isEqualTo("/elsewhere");
        assertThat(egress.fetch(post(LONG)).status()).isEqualTo(status);
        assertThat(seen).hasSize(2).noneMatch(exchange -> exchange.getRequestHeaders().containsKey("Cookie"));
    }

    @Test
    void blocksAnAddressOutsideThePolicy() {
        try (Egress strict = egress()) {
            assertFails(() -> strict.fetch(post(LONG)), Kind.BLOCKED_ADDRESS, false);
        }
        assertThat(seen).isEmpty();
    }

    @Test
    void tellsWhatWasNotSentFromWhatMayHaveBeen() {
        handler = HttpExchange::close;
        assertFails(() -> egress.fetch(post(LONG)), Kind.CONNECTION_LOST, true);

        Transfer cancelled = egress.prepare(post(LONG));
        cancelled.cancel();
        assertFails(cancelled::send, Kind.CANCELLED, false);

        server.stop(0);
        assertFails(() -> egress.fetch(post(LONG)), Kind.UNREACHABLE, false);
        assertThat(seen).hasSize(1);
    }

    @Test
    void endsAStreamAtItsDeadlineOrWhenCancelled() throws IOException {
        handler = exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().flush();
        };
        try (Transfer slow = egress.send(post(LONG)); Transfer unwanted = egress.send(post(LONG))) {
            slow.limit(Duration.ofMillis(1));
            assertFails(slow::bytes, Kind.TIMEOUT, true);
            Thread.startVirtualThread(unwanted::cancel);
            assertFails(unwanted::bytes, Kind.CANCELLED, true);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void refusesABodyOverTheLimit(boolean declared) {
        handler = exchange -> {
            exchange.sendResponseHeaders(200, declared ? 1025 : 0);
            exchange.getResponseBody().write(new byte[1025]);
            exchange.close();
        };
        assertFails(() -> egress.fetch(post(LONG)), Kind.RESPONSE_TOO_LARGE, true);
    }

    @Test
    void logsNoContentAtAnyLevel() throws IOException {
        handler = exchange -> reply(exchange, 200, "MARKER");
        Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
        Level before = root.getLevel();
        ListAppender<ILoggingEvent> lines = new ListAppender<>();
        lines.list = new CopyOnWriteArrayList<>();
        lines.start();
        root.addAppender(lines);
        root.setLevel(Level.TRACE);
        try {
            LoggerFactory.getLogger(getClass()).trace("listening");
            egress.fetch(post(LONG));
        } finally {
            root.setLevel(before);
            root.detachAppender(lines);
        }
        // The test's own server logs its request lines.
        assertThat(lines.list).filteredOn(line -> !line.getLoggerName().startsWith("com.sun.net"))
                .extracting(ILoggingEvent::getFormattedMessage).contains("listening")
                .noneMatch(line -> line.contains("MARKER"));
    }

    private static void assertFails(ThrowingCallable action, Kind kind, boolean mayHaveArrived) {
        EgressFailure failure = catchThrowableOfType(EgressFailure.class, action);
        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure.mayHaveArrived()).isEqualTo(mayHaveArrived);
        assertThat(failure).hasMessageNotContaining("MARKER").hasNoCause();
    }

    private Outbound post(Duration timeout) {
        URI url = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/MARKER");
        return Outbound.post(url, Map.of("Authorization", "Bearer MARKER"), "MARKER".getBytes(UTF_8), timeout);
    }

    private HttpServer start(int port) {
        try {
            HttpServer started = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port), 0);
            started.createContext("/", exchange -> {
                exchange.getRequestBody().readAllBytes();
                seen.add(exchange);
                handler.handle(exchange);
            });
            started.start();
            return started;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void reply(HttpExchange exchange, int status, String body) throws IOException {
        exchange.sendResponseHeaders(status, body.length());
        exchange.getResponseBody().write(body.getBytes(UTF_8));
        exchange.close();
    }

    private static Egress egress(String... allow) {
        return new Egress(new EgressSettings(List.of(allow), DataSize.ofKilobytes(1), LONG));
    }
}
