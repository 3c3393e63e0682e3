package dev.holdpoint.api;

import jakarta.servlet.ServletException;
import java.io.IOException;
import java.nio.CharBuffer;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.apache.coyote.http11.Http11NioProtocol;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/** Runs requests on the {@link Workers}, with small buffers: a waiting long-poll keeps about eight of them. */
@Component
class LeanConnections implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {

    private static final int BUFFER_BYTES = 2048;

    /** The size of a response's buffers has no setting. Tomcat makes this class by its name. */
    public static final class Protocol extends Http11NioProtocol {

        public Protocol() {
            setProperty("socket.appReadBufSize", String.valueOf(BUFFER_BYTES));
            setProperty("socket.appWriteBufSize", String.valueOf(BUFFER_BYTES));
        }

        @Override
        public int getDesiredBufferSize() {
            return BUFFER_BYTES;
        }
    }

    /** Each request has 16 KiB to decode a body in, with no setting either. It grows again if it is ever needed. */
    private static final class Trim extends ValveBase {

        Trim() {
            super(true);
        }

        @Override
        public void invoke(Request request, Response response) throws IOException, ServletException {
            getNext().invoke(request, response);
            if (request.isAsync() && "GET".equals(request.getMethod())) {
                new DirectFieldAccessor(request).setPropertyValue("inputBuffer.cb", CharBuffer.allocate(16).limit(0));
            }
        }
    }

    @Override
    public void customize(TomcatServletWebServerFactory tomcat) {
        tomcat.setProtocol(Protocol.class.getName());
        tomcat.addEngineValves(new Trim());
        tomcat.addProtocolHandlerCustomizers(protocol -> protocol.setExecutor(Workers::start));
    }
}
