package dev.holdpoint.call;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An input request as clients see it. A resolved one has no questions, since they are erased. */
@Schema(name = "InputRequest")
public record RequestView(UUID id, UUID callId, RequestStatus status, CallStatus callStatus, int round,
        boolean needsRerun, String endpoint, String serverHost, String tool, @Nullable String subject,
        @Nullable String conversation, @Nullable String reference, String traceId, Instant createdAt,
        Instant expiresAt, @Nullable Instant resolvedAt, @Nullable String notice, List<Question> questions) {

    static RequestView of(Call call, InputRequest request) {
        Origin origin = call.origin();
        return new RequestView(request.id(), origin.id(), request.status(), call.status(), request.round(),
                request.needsRerun(), origin.endpoint(), origin.serverHost(), origin.tool(), origin.subject(),
                origin.conversation(), origin.reference(), origin.traceId(), request.createdAt(), request.expiresAt(),
                request.resolvedAt(), Notices.of(call, request), request.questions());
    }

    @Override
    public String toString() {
        return "InputRequest[" + id + "]";
    }
}
