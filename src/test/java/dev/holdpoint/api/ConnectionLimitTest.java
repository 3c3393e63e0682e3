package dev.holdpoint.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.catalina.connector.Connector;
import org.apache.coyote.AbstractProtocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;

class ConnectionLimitTest {

    @ParameterizedTest
    @ValueSource(ints = {-1, Integer.MAX_VALUE})
    void noLimitBecomes32ConnectionsForEachMebibyteOfHeap(int wanted) {
        long mebibytes = Runtime.getRuntime().maxMemory() >> 20;

        assertThat(limitFor(wanted) / 32).isEqualTo(mebibytes);
    }

    @Test
    void aLowerLimitStays() {
        assertThat(limitFor(100)).isEqualTo(100);
    }

    private static long limitFor(int wanted) {
        var connector = new Connector();
        var protocol = (AbstractProtocol<?>) connector.getProtocolHandler();
        protocol.setMaxConnections(wanted);
        var tomcat = new TomcatServletWebServerFactory();
        new ConnectionLimit().customize(tomcat);
        tomcat.getConnectorCustomizers().forEach(customizer -> customizer.customize(connector));
        return protocol.getMaxConnections();
    }
}
