package dev.holdpoint.api;

import java.io.IOException;
import java.io.Writer;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.core.StandardHost;
import org.apache.catalina.valves.ErrorReportValve;
import org.apache.coyote.http11.Http11InputBuffer;
import org.apache.tomcat.util.res.StringManager;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

/** Tomcat refuses a malformed request line or header before any filter runs. That is a problem too, not a page. */
@Component
class ContainerProblems implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {

    private static final String HEAD_TOO_LARGE = StringManager.getManager(Http11InputBuffer.class)
            .getString("iib.requestheadertoolarge.error");

    private final Problems problems;
    private final long maxHeadBytes;

    ContainerProblems(Problems problems, ServerProperties server) {
        this.problems = problems;
        maxHeadBytes = server.getMaxHttpRequestHeaderSize().toBytes();
    }

    @Override
    public void customize(TomcatServletWebServerFactory tomcat) {
        // The valve that was added last reports first.
        tomcat.addContextCustomizers(context -> ((StandardHost) context.getParent()).addValve(new Report()));
    }

    private Problem headTooLarge() {
        return Problem.badRequest("The request line and headers are past the limit of " + maxHeadBytes
                + " bytes. Send less, or ask the operator to raise SERVER_MAX_HTTP_REQUEST_HEADER_SIZE.");
    }

    private final class Report extends ErrorReportValve {

        @Override
        protected void report(Request request, Response response, @Nullable Throwable failure) {
            HttpStatus status = HttpStatus.resolve(response.getStatus());
            if (status == null || !status.isError() || response.getContentWritten() > 0
                    || !response.setErrorReported()) {
                return;
            }
            try {
                response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
                Writer writer = response.getReporter();
                if (writer != null) {
                    writer.write(problems.render(failure != null && HEAD_TOO_LARGE.equals(failure.getMessage())
                            ? headTooLarge()
                            : Diagnosis.ofStatus(status)));
                    response.finishResponse();
                }
            } catch (IOException e) {
                containerLog.debug("The client left before it could be refused", e);
            }
        }
    }
}
