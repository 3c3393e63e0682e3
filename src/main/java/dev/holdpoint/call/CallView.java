package dev.holdpoint.call;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Scope;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A call as clients see it. */
@Schema(name = "Call")
public record CallView(UUID id, int version, CallStatus status, String endpoint, String tool, @Nullable String subject,
        @Nullable String conversation, @Nullable String reference, String traceId, Instant createdAt,
        Instant updatedAt, @Nullable String notice, @Nullable RequestView inputRequest, @Nullable JsonNode progress,
        @Nullable List<JsonNode> logs, @Nullable JsonNode result, @Nullable CallError error) {

    /** Why a call did not complete, with the server's JSON-RPC error, unchanged, if it sent one. */
    public record CallError(String code, String message, @Nullable JsonNode remote) {}

    /** What the server sent back is for those with the {@code call} scope. */
    static CallView of(Call call, Access access) {
        return of(call, access, Notices.of(call));
    }

    /** For a call that was read without its result. */
    static CallView listed(Call call, Access access) {
        return of(call, access, call.status() == CallStatus.COMPLETED ? null : Notices.of(call));
    }

    private static CallView of(Call call, Access access, @Nullable String notice) {
        Origin origin = call.origin();
        boolean calls = access.has(Scope.CALL);
        InputRequest pending = call.pending();
        Report report = calls ? requireNonNullElse(call.report(), Report.EMPTY) : Report.EMPTY;
        Ending ending = call.ending();
        return new CallView(origin.id(), call.version(), call.status(), origin.endpoint(), origin.tool(),
                origin.subject(), origin.conversation(), origin.reference(), origin.traceId(), origin.createdAt(),
                call.updatedAt(), notice,
                pending != null && (calls || pending.audience().includes(access))
                        ? RequestView.of(call, pending)
                        : null,
                report.progress(), report.logs().isEmpty() ? null : report.logs(),
                calls && ending != null ? ending.result() : null,
                ending == null || ending.code() == null
                        ? null
                        : new CallError(ending.code(), Notices.cause(ending), calls ? ending.remote() : null));
    }

    @Override
    public String toString() {
        return "Call[" + id + "]";
    }
}
