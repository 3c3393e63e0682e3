package dev.holdpoint.call;

import static dev.holdpoint.call.CallController.given;

import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Waits;
import dev.holdpoint.tenancy.Access;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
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

    InputRequestController(InputRequests requests, Answers answers) {
        this.requests = requests;
        this.answers = answers;
    }

    @GetMapping
    @Operation(summary = "List input requests, oldest first, waiting while `If-None-Match` matches")
    @ApiResponse(responseCode = "200", description = "The page, with its ETag")
    @ApiResponse(responseCode = "304", description = "Nothing changed within the wait")
    ResponseEntity<InputRequests.RequestPage> listInputRequests(Access access, Paging paging,
            @RequestParam(defaultValue = "pending") String status,
            @RequestParam(required = false) @Nullable String subject,
            @RequestParam(required = false) @Nullable String conversation,
            @RequestParam(required = false) @Nullable String reference,
            @RequestParam(required = false) @Nullable UUID callId, @RequestParam(defaultValue = "0") int wait,
            @RequestHeader(name = HttpHeaders.IF_NONE_MATCH, defaultValue = "") String ifNoneMatch) {
        InputRequests.Poll poll = requests.poll(access,
                new RequestFilter(status, given(subject), given(conversation), given(reference), callId), paging,
                ETag.parse(ifNoneMatch).stream().map(ETag::tag).collect(Collectors.toSet()), Waits.of(wait));
        return ResponseEntity.status(poll.page() == null ? HttpStatus.NOT_MODIFIED : HttpStatus.OK).eTag(poll.tag())
                .cacheControl(CacheControl.noStore()).body(poll.page());
    }

    @GetMapping("/{requestId}")
    @Operation(summary = "Read an input request")
    RequestView readInputRequest(Access access, @PathVariable UUID requestId) {
        return requests.read(access, requestId);
    }

    @PostMapping("/{requestId}")
    @Operation(summary = "Answer an input request, and wait until its call ends or pauses again")
    Answers.Answered answerInputRequest(Access access, @PathVariable UUID requestId, @RequestBody Answer answer,
            @RequestParam(defaultValue = "30") int wait) {
        return answers.answer(access, requestId, answer, Waits.of(wait), Observer.NONE);
    }
}
