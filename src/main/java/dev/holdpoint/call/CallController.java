package dev.holdpoint.call;

import dev.holdpoint.api.Frequent;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.WaitingRoom;
import dev.holdpoint.api.Waits;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Callers;
import dev.holdpoint.tenancy.Scope;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/v1/instances/{instance}/mcp")
@Tag(name = "Calls")
class CallController {

    record StartCall(String endpoint, String tool, @Nullable JsonNode arguments, @Nullable String subject,
            @Nullable String conversation, @Nullable String reference, @Nullable String traceId,
            @Nullable Integer inputTimeoutSeconds) {

        @Override
        public String toString() {
            return "StartCall[]";
        }
    }

    record CancelConversation(String conversation, @Nullable String subject) {}

    private final Calls calls;
    private final Statistics statistics;
    private final Callers callers;
    private final WaitingRoom waitingRoom;

    CallController(Calls calls, Statistics statistics, Callers callers, WaitingRoom waitingRoom) {
        this.calls = calls;
        this.statistics = statistics;
        this.callers = callers;
        this.waitingRoom = waitingRoom;
    }

    @Frequent
    @PostMapping("/calls")
    @Operation(summary = "Start a call, and wait until it ends or pauses")
    @ApiResponse(responseCode = "200", description = "The call has ended")
    @ApiResponse(responseCode = "202", description = "The call is paused, or outlasted the wait")
    ResponseEntity<CallView> startCall(Access access, @RequestBody StartCall body,
            @RequestParam(defaultValue = "30") int wait,
            @RequestHeader(name = "Idempotency-Key", required = false) @Nullable String idempotencyKey,
            @RequestHeader(required = false) @Nullable String traceparent) {
        access.requireAny(Scope.CALL);
        var call = new NewCall(body.endpoint(), Origin.TOOL_CALL, NewCall.toolParams(body.tool(), body.arguments()),
                body.subject(), body.conversation(), body.reference(),
                body.traceId() == null ? TraceIds.in(traceparent) : body.traceId(),
                body.inputTimeoutSeconds() == null
                        ? NewCall.DEFAULT_INPUT_TIMEOUT
                        : Duration.ofSeconds(body.inputTimeoutSeconds()),
                idempotencyKey, false);
        // A full node refuses a new call itself, and still tells a repeat how its call stands.
        CallView started = waitingRoom.waitIfRoom(access.tenantId(), Waits.of(wait),
                patience -> calls.start(access, call, patience, Observer.NONE));
        return ResponseEntity.status(started.status().hasEnded() ? HttpStatus.OK : HttpStatus.ACCEPTED).body(started);
    }

    @GetMapping("/calls/{callId}")
    @Operation(summary = "Read a call, waiting until it ends or its version is greater than `after`")
    CallView readCall(Access access, @PathVariable UUID callId, @RequestParam(defaultValue = "0") int wait,
            @RequestParam(required = false) @Nullable Integer after, HttpServletRequest request) {
        Duration patience = Waits.of(wait);
        try (var _ = waitingRoom.enterFor(access.tenantId(), patience)) {
            CallView call = calls.read(access, callId, after, patience, Observer.NONE);
            if (patience.isPositive()) {
                callers.readmission(request, access.caller()).run();
            }
            return call;
        }
    }

    @GetMapping("/calls")
    @Operation(summary = "List calls, newest first, without results")
    Calls.CallPage listCalls(Access access, Paging paging, @RequestParam(required = false) @Nullable String status,
            @RequestParam(required = false) @Nullable String subject,
            @RequestParam(required = false) @Nullable String conversation,
            @RequestParam(required = false) @Nullable String endpoint,
            @RequestParam(required = false) @Nullable String tool) {
        return calls.list(access, new CallFilter(given(status), given(subject), given(conversation), given(endpoint),
                given(tool)), paging);
    }

    @PostMapping("/calls/{callId}/cancel")
    @Operation(summary = "Cancel a call")
    CallView cancelCall(Access access, @PathVariable UUID callId) {
        return calls.cancel(access, callId);
    }

    @PostMapping("/calls/cancel")
    @Operation(summary = "Cancel the open calls of a conversation")
    Calls.CallPage cancelConversation(Access access, @RequestBody CancelConversation body) {
        return new Calls.CallPage(
                calls.cancel(access, Labels.required("conversation", body.conversation()), body.subject()), null);
    }

    @GetMapping("/stats")
    @Operation(summary = "Count recent calls by outcome, and times to answer")
    Statistics.Stats readStats(Access access, @RequestParam(defaultValue = "24") int hours) {
        return statistics.of(access, hours);
    }

    /** A parameter left empty, as in {@code ?status=&subject=}, filters nothing. */
    static @Nullable String given(@Nullable String parameter) {
        return parameter == null || parameter.isEmpty() ? null : parameter;
    }
}
