package dev.holdpoint.egress;

import java.nio.channels.SocketChannel;
import java.time.Duration;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.ChainElement;
import org.apache.hc.client5.http.impl.DefaultConnectionKeepAliveStrategy;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.DefaultHttpClientConnectionOperator;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.pool.PoolConcurrencyPolicy;
import org.apache.hc.core5.pool.PoolReusePolicy;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/** Sets up Apache HttpClient so that a request is sent once, to a permitted address, and leaves nothing behind. */
final class Clients {

    /** Tenants' own limits bound the connections. The pool must never be what a call waits for. */
    private static final int MAX_CONNECTIONS = 100_000;

    /** How long Node and uvicorn keep an idle connection, and so our guess for a server that does not say. */
    private static final TimeValue USUAL_KEEP_ALIVE = TimeValue.ofSeconds(5);

    private Clients() {}

    static CloseableHttpClient create(AddressPolicy policy, boolean overTls, Duration connectTimeout) {
        return HttpClients.custom()
                .setConnectionManager(pool(new PermittedAddresses(policy, overTls), Timeout.of(connectTimeout)))
                .setRoutePlanner(new DefaultRoutePlanner(null))
                .setDefaultRequestConfig(RequestConfig.custom().setAuthenticationEnabled(false)
                        .setProtocolUpgradeEnabled(false).setConnectionKeepAlive(USUAL_KEEP_ALIVE).build())
                .setKeepAliveStrategy(Clients::keepAlive)
                .evictExpiredConnections()
                .addExecInterceptorAfter(ChainElement.CONNECT.name(), "connected", (request, scope, chain) -> {
                    Transfer.of(scope.clientContext).connected();
                    return chain.proceed(request, scope);
                })
                .setUserAgent("Holdpoint")
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableCookieManagement()
                .disableAuthCaching()
                .disableConnectionState()
                .disableContentCompression()
                .build();
    }

    private static PoolingHttpClientConnectionManager pool(PermittedAddresses addresses, Timeout connectTimeout) {
        TlsSocketStrategy tls = DefaultClientTlsStrategy.createSystemDefault();
        // Only a socket that has a channel can be read without waiting, as the stale check does.
        var operator = new DefaultHttpClientConnectionOperator(_ -> SocketChannel.open().socket(), null, addresses,
                scheme -> scheme.equalsIgnoreCase("https") ? tls : null);
        var pool = new PoolingHttpClientConnectionManager(operator, PoolConcurrencyPolicy.STRICT, PoolReusePolicy.LIFO,
                TimeValue.NEG_ONE_MILLISECOND, _ -> new QuietConnection());
        pool.setMaxTotal(MAX_CONNECTIONS);
        pool.setDefaultMaxPerRoute(MAX_CONNECTIONS);
        // Deadlines end a transfer, so reads need no timer. Keep-alive probes stop a NAT from dropping a quiet stream.
        pool.setDefaultSocketConfig(SocketConfig.custom().setSoTimeout(Timeout.DISABLED).setTcpNoDelay(true)
                .setSoKeepAlive(true).setTcpKeepIdle(60).setTcpKeepInterval(15).setTcpKeepCount(4).build());
        pool.setDefaultConnectionConfig(ConnectionConfig.custom().setConnectTimeout(connectTimeout)
                .setValidateAfterInactivity(TimeValue.ZERO_MILLISECONDS).build());
        pool.setDefaultTlsConfig(TlsConfig.custom().setHandshakeTimeout(connectTimeout).build());
        return pool;
    }

    /** Gives a connection up before the server does: a request that crosses its close would have no known outcome. */
    private static TimeValue keepAlive(HttpResponse response, HttpContext context) {
        long millis = DefaultConnectionKeepAliveStrategy.INSTANCE.getKeepAliveDuration(response, context)
                .toMilliseconds();
        return TimeValue.ofMilliseconds(Math.clamp(millis - 1000, 500, 60_000));
    }
}
