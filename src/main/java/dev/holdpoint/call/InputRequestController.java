package dev.holdpoint.call;

import static dev.holdpoint.call.CallController.given;

import dev.holdpoint.api.Frequent;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.WaitingRoom;
import dev.holdpoint.api.Waits;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Callers;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ETag;
import org.springframework.http.HttpHeaders;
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

@RestController
@RequestMapping("/v1/instances/{instance}/mcp/input-requests")
@Tag(name = "Input requests")
class InputRequestController {

    private final InputRequests requests;
    private final Answers answers;
    private final Callers callers;
    private final WaitingRoom waitingRoom;

    InputRequestController(InputRequests requests, Answers answers, Callers callers, WaitingRoom waitingRoom) {
        this.requests = requests;
        this.answers = answers;
        this.callers = callers;
        this.waitingRoom = waitingRoom;
    }

    @GetMapping
    @Operation(summary = "List input requests, oldest first, waiting while `If-None-Match` matches")
    @ApiResponse(responseCode = "200", description = "The page, with its ETag",
            content = @Content(schema = @Schema(implementation = InputRequests.RequestPage.class)))
    @ApiResponse(responseCode = "304", description = "Nothing changed within the wait", content = @Content)
    Object listInputRequests(Access access, Paging paging,
            @RequestParam(defaultValue = "pending") String status,
            @RequestParam(required = false) @Nullable String subject,
            @RequestParam(required = false) @Nullable String conversation,
            @RequestParam(required = false) @Nullable String reference,
            @RequestParam(required = false) @Nullable UUID callId, @RequestParam(defaultValue = "0") int wait,
            @RequestHeader(name = HttpHeaders.IF_NONE_MATCH, defaultValue = "") String ifNoneMatch,
            HttpServletRequest request) {
        var filter = new RequestFilter(status, given(subject), given(conversation), given(reference), callId);
        Set<String> known = ETag.parse(ifNoneMatch).stream().map(ETag::tag).collect(Collectors.toSet());
        Duration patience = Waits.of(wait);
        Runnable readmission = callers.readmission(request, access.caller());
        Supplier<ResponseEntity<InputRequests.RequestPage>> page = () -> {
            InputRequests.Poll poll = requests.poll(access, filter, paging, known, patience, readmission);
            return ResponseEntity.status(poll.page() == null ? HttpStatus.NOT_MODIFIED : HttpStatus.OK).eTag(poll.tag())
                    .body(poll.page());
        };
        return known.isEmpty() || patience.isZero() ? page.get() : waitingRoom.poll(access.tenantId(), page);
    }

    @GetMapping("/{requestId}")
    @Operation(summary = "Read an input request")
    RequestView readInputRequest(Access access, @PathVariable UUID requestId) {
        return requests.read(access, requestId);
    }

    @Frequent
    @PostMapping("/{requestId}")
    @Operation(summary = "Answer an input request, and wait until its call ends or pauses again")
    Answers.Answered answerInputRequest(Access access, @PathVariable UUID requestId, @RequestBody Answer answer,
            @RequestParam(defaultValue = "30") int wait) {
        return waitingRoom.waitIfRoom(access.tenantId(), Waits.of(wait),
                patience -> answers.answer(access, requestId, answer, patience, Observer.NONE));
    }
}
