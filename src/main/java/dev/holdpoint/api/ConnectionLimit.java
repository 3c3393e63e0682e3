package dev.holdpoint.api;

import org.apache.coyote.AbstractProtocol;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/** Lowers the limit of open connections in a small heap. An idle one belongs to no tenant, and so to no budget. */
@Component
class ConnectionLimit implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {

    /** An idle connection takes up to 10 KiB, so together they stay under a third of the heap. */
    private static final long HEAP_PER_CONNECTION = 32 << 10;

    @Override
    public void customize(TomcatServletWebServerFactory tomcat) {
        long affordable = Runtime.getRuntime().maxMemory() / HEAP_PER_CONNECTION;
        tomcat.addConnectorCustomizers(connector -> {
            if (connector.getProtocolHandler() instanceof AbstractProtocol<?> protocol) {
                // To Tomcat, -1 is no limit.
                int wanted = protocol.getMaxConnections() < 0 ? Integer.MAX_VALUE : protocol.getMaxConnections();
                protocol.setMaxConnections((int) Math.min(wanted, affordable));
            }
        });
    }
}
