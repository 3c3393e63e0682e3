package dev.holdpoint.call;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.holdpoint.connector.Continuation;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An input request as clients see it. A resolved one has no questions, since they are erased.
 *
 * @param retriesOnce whether accepting spends the one retry that follows error -32042. For the doors alone
 */
@Schema(name = "InputRequest")
public record RequestView(UUID id, UUID callId, RequestStatus status, CallStatus callStatus, int round,
        boolean needsRerun, String endpoint, String serverHost, String tool, @Nullable String subject,
        @Nullable String conversation, @Nullable String reference, String traceId, Instant createdAt,
        Instant expiresAt, @Nullable Instant resolvedAt, @Nullable String notice, List<Question> questions,
        @JsonIgnore boolean retriesOnce) {

    static RequestView of(Call call, InputRequest request) {
        Origin origin = call.origin();
        return new RequestView(request.id(), origin.id(), request.status(), call.status(), request.round(),
                request.needsRerun(), origin.endpoint(), origin.serverHost(), origin.tool(), origin.subject(),
                origin.conversation(), origin.reference(), origin.traceId(), request.createdAt(), request.expiresAt(),
                request.resolvedAt(), Notices.of(call, request), request.questions(), retriesOnce(call, request));
    }

    /** Of all links, only those of that error leave the server no way to hear of a decline. */
    private static boolean retriesOnce(Call call, InputRequest request) {
        Continuation continuation = call.dispatch().continuation();
        return request.status() == RequestStatus.PENDING && continuation != null && !continuation.takesDecline()
                && request.questions().stream().allMatch(Question.Url.class::isInstance);
    }

    @Override
    public String toString() {
        return "InputRequest[" + id + "]";
    }
}
