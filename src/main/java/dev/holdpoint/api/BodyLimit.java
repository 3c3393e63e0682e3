package dev.holdpoint.api;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Refuses an oversized body: before reading it if its length is declared, and else at the first byte too many. */
@Component
class BodyLimit implements Filter {

    private final long maxBytes;
    private final Problems problems;

    BodyLimit(RequestSettings settings, Problems problems) {
        this.maxBytes = settings.requestSize().toBytes();
        this.problems = problems;
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        var http = (HttpServletRequest) request;
        if (request.getContentLengthLong() > maxBytes) {
            problems.send((HttpServletResponse) response, tooLarge());
        } else if (request.getContentLengthLong() >= 0 || "GET".equals(http.getMethod())) {
            chain.doFilter(request, response);
        } else {
            var counted = new Counted(request.getInputStream());
            chain.doFilter(new HttpServletRequestWrapper(http) {
                @Override
                public ServletInputStream getInputStream() {
                    return counted;
                }
            }, response);
        }
    }

    private Problem tooLarge() {
        return new Problem(HttpStatus.CONTENT_TOO_LARGE, "request_too_large",
                "The body is past the limit of " + maxBytes
                        + " bytes. Send less, or ask the operator to raise HOLDPOINT_LIMITS_REQUEST_SIZE.");
    }

    private final class Counted extends ServletInputStream {

        private final ServletInputStream body;
        private long count;

        Counted(ServletInputStream body) {
            this.body = body;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int read = body.read(buffer, offset, length);
            count += Math.max(read, 0);
            if (count > maxBytes) {
                throw tooLarge();
            }
            return read;
        }

        @Override
        public boolean isFinished() {
            return body.isFinished();
        }

        @Override
        public boolean isReady() {
            return body.isReady();
        }

        @Override
        public void setReadListener(ReadListener listener) {
            body.setReadListener(listener);
        }
    }
}
