package dev.holdpoint.api;

import dev.holdpoint.memory.Room;
import dev.holdpoint.memory.Share;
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
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Component;

/** Refuses an oversized body: before reading it if its length is declared, and else at the first byte too many. */
@Component
class BodyLimit implements Filter {

    /** A body up to this size needs no turn, and is the most that anybody but a tenant may send. */
    private static final int SMALL = 64 * 1024;

    private final long maxBytes;
    private final Duration patience;
    private final Room room;
    private final Problems problems;

    BodyLimit(RequestSettings settings, Problems problems) {
        this.maxBytes = settings.requestSize().toBytes();
        this.patience = settings.largeBodyWait();
        this.room = Room.forPayloadsUpTo(maxBytes);
        this.problems = problems;
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        var http = (HttpServletRequest) request;
        long declared = request.getContentLengthLong();
        if (declared > maxBytes) {
            problems.send(http, (HttpServletResponse) response, tooLarge());
        } else if (declared < 0 ? "GET".equals(http.getMethod()) : declared <= SMALL) {
            chain.doFilter(request, response);
        } else {
            var counted = new Counted(request.getInputStream(), declared < 0 ? maxBytes : declared);
            try {
                chain.doFilter(new HttpServletRequestWrapper(http) {
                    @Override
                    public ServletInputStream getInputStream() {
                        return counted;
                    }
                }, response);
            } finally {
                counted.release();
            }
        }
    }

    private Problem tooLarge() {
        return new Problem(HttpStatus.CONTENT_TOO_LARGE, "request_too_large",
                "The body is past the limit of " + maxBytes
                        + " bytes. Send less, or ask the operator to raise HOLDPOINT_LIMITS_REQUEST_SIZE.");
    }

    private Share admit(long bytes) {
        Authentication tenant = SecurityContextHolder.getContext().getAuthentication();
        if (tenant == null) {
            throw new Problem(HttpStatus.CONTENT_TOO_LARGE, "request_too_large",
                    "The body is past this route's limit of " + SMALL + " bytes. Send less.");
        }
        return room.take(tenant.getName(), bytes, patience)
                .orElseThrow(() -> new Problem(HttpStatus.SERVICE_UNAVAILABLE, "too_many_large_requests",
                        "This node has no room for another large body, and did nothing."
                                + " Send it again shortly, or ask the operator for a larger heap."));
    }

    private final class Counted extends ServletInputStream {

        private final ServletInputStream body;
        private final long expected;
        private long count;
        private @Nullable Share share;

        Counted(ServletInputStream body, long expected) {
            this.body = body;
            this.expected = expected;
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
            if (count > SMALL && share == null) {
                share = admit(expected);
            }
            return read;
        }

        void release() {
            if (share != null) {
                share.close();
            }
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
