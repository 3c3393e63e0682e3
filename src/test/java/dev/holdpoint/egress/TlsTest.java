package dev.holdpoint.egress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.holdpoint.testing.Certificate;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;

/** https, against a server on loopback whose certificate is for the address 127.0.0.1 alone. */
class TlsTest {

    private static final Duration LONG = Duration.ofSeconds(30);

    private static SSLContext ours;

    private final List<InetSocketAddress> callers = new CopyOnWriteArrayList<>();
    private HttpsServer server;

    @BeforeAll
    static void certify() {
        ours = Certificate.create().context();
    }

    @BeforeEach
    void start() throws IOException {
        int port = server == null ? 0 : server.getAddress().getPort();
        server = HttpsServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port), 0, "/",
                exchange -> {
                    callers.add(exchange.getRemoteAddress());
                    byte[] body = exchange.getRequestBody().readAllBytes();
                    exchange.sendResponseHeaders(200, 0);
                    exchange.getResponseBody().write(body);
                    exchange.getResponseBody().flush();
                    if (body.length > 0) {
                        exchange.close();
                    }
                });
        server.setHttpsConfigurator(new HttpsConfigurator(ours));
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void keepsAConnectionAndNoticesWhenItIsClosed() throws Exception {
        try (Egress egress = trusting(ours)) {
            egress.fetch(post("127.0.0.1", "one"));
            egress.fetch(post("127.0.0.1", "two"));
            stop();
            start();

            assertThat(egress.fetch(post("127.0.0.1", "three")).body()).asString(UTF_8).isEqualTo("three");
            assertThat(callers).hasSize(3).startsWith(callers.getFirst(), callers.getFirst());
        }
    }

    @Test
    void endsAStreamThatIsBeingRead() throws Exception {
        try (Egress egress = trusting(ours); Transfer stream = egress.send(post("127.0.0.1", ""))) {
            stream.limit(Duration.ofMillis(1));
            assertThat(catchThrowableOfType(EgressFailure.class, stream::bytes).code()).isEqualTo("timeout");
        }
    }

    @Test
    void sendsNothingToAnUnknownCertificateOrOneForAnotherName() throws Exception {
        try (Egress wary = trusting(SSLContext.getDefault()); Egress egress = trusting(ours)) {
            assertThatThrownBy(() -> wary.fetch(post("127.0.0.1", "x"))).hasMessageContaining("TLS handshake");
            assertThatThrownBy(() -> egress.fetch(post("localhost", "x"))).hasMessageContaining("TLS handshake");
        }
        assertThat(callers).isEmpty();
    }

    private Outbound post(String host, String body) {
        return Outbound.post(URI.create("https://" + host + ":" + server.getAddress().getPort()), Map.of(),
                body.getBytes(UTF_8), LONG);
    }

    /** The client takes the JVM's trust when it is made. */
    private static Egress trusting(SSLContext trust) throws Exception {
        SSLContext usual = SSLContext.getDefault();
        SSLContext.setDefault(trust);
        try {
            return new Egress(new EgressSettings(List.of("127.0.0.1/32"), DataSize.ofKilobytes(1), LONG));
        } finally {
            SSLContext.setDefault(usual);
        }
    }
}
