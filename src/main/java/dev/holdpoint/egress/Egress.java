package dev.holdpoint.egress;

import dev.holdpoint.memory.Room;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.net.URIAuthority;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.stereotype.Component;

/** Sends every request that leaves this service. */
@Component
public class Egress implements AutoCloseable {

    private final int maxResponseBytes;
    private final Room room;

    // Two clients, because the policy depends on the scheme and a resolver is not told of it.
    private final CloseableHttpClient secure;
    private final CloseableHttpClient plain;

    public Egress(EgressSettings settings) {
        // HttpClient's debug lines have URLs, which may hold secrets. They must not follow the root level.
        LoggingSystem.get(getClass().getClassLoader()).setLogLevel("org.apache.hc", LogLevel.WARN);
        AddressPolicy policy = new AddressPolicy(settings.allow());
        maxResponseBytes = Math.toIntExact(settings.maxResponse().toBytes());
        room = Room.forPayloadsUpTo(maxResponseBytes);
        secure = Clients.create(policy, true, settings.connectTimeout());
        plain = Clients.create(policy, false, settings.connectTimeout());
    }

    /** Whether a URL has the form that can be sent to: http or https, a host, and no user name or password. */
    public static boolean isWebAddress(URI url) {
        try {
            return isWebAddress(url.getScheme(), URIAuthority.create(url.getRawAuthority()));
        } catch (URISyntaxException | IllegalArgumentException e) {
            return false;
        }
    }

    static boolean isWebAddress(@Nullable String scheme, @Nullable URIAuthority authority) {
        return ("https".equalsIgnoreCase(scheme) || "http".equalsIgnoreCase(scheme)) && authority != null
                && !authority.getHostName().isEmpty() && authority.getUserInfo() == null;
    }

    /** A transfer that is not yet sent, so that another thread can be given the means to cancel it first. */
    public Transfer prepare(Outbound request) {
        boolean overTls = "https".equalsIgnoreCase(request.url().getScheme());
        return new Transfer(overTls ? secure : plain, maxResponseBytes, room, request);
    }

    /** Sends, and returns at the head of the response. The caller closes the transfer. */
    public Transfer send(Outbound request) throws EgressFailure {
        return prepare(request).send();
    }

    /** Sends, and reads the whole response. */
    public Fetched fetch(Outbound request) throws EgressFailure {
        try (Transfer transfer = send(request)) {
            return transfer.fetched();
        }
    }

    public int maxResponseBytes() {
        return maxResponseBytes;
    }

    @Override
    public void close() {
        secure.close(CloseMode.IMMEDIATE);
        plain.close(CloseMode.IMMEDIATE);
    }
}
