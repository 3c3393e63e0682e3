package dev.holdpoint.responses;

import dev.holdpoint.api.Frequent;
import dev.holdpoint.api.Problem;
import dev.holdpoint.api.Waits;
import dev.holdpoint.call.TraceIds;
import dev.holdpoint.protocol.HeaderValues;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Callers;
import dev.holdpoint.tenancy.Scope;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@RestController
@RequestMapping("/v1/instances/{instance}/responses")
@Tag(name = "Responses", description = "The OpenAI Responses API. Bodies, events and errors are in OpenAI's shapes.")
@ApiResponse(responseCode = "4XX", description = "Refused",
        content = @Content(mediaType = MediaType.APPLICATION_JSON_VALUE, schema = @Schema(type = "object")))
@ApiResponse(responseCode = "5XX", description = "Not served",
        content = @Content(mediaType = MediaType.APPLICATION_JSON_VALUE, schema = @Schema(type = "object")))
class ResponsesController {

    private static final String SUBJECT = "Holdpoint-Subject";
    private static final String CONVERSATION = "Holdpoint-Conversation";

    private final Responder responder;
    private final Histories histories;
    private final Callers callers;

    ResponsesController(Responder responder, Histories histories, Callers callers) {
        this.responder = responder;
        this.histories = histories;
        this.callers = callers;
    }

    @Frequent
    @PostMapping
    @Operation(summary = "Create a response, running the MCP tools that the model calls")
    @ApiResponse(responseCode = "200", description = "The response, or its events", content = {
            @Content(mediaType = MediaType.APPLICATION_JSON_VALUE, schema = @Schema(type = "object")),
            @Content(mediaType = MediaType.TEXT_EVENT_STREAM_VALUE)})
    void createResponse(Access access, @RequestBody JsonNode body,
            @RequestHeader(name = SUBJECT, required = false) @Nullable String subject,
            @RequestHeader(name = CONVERSATION, required = false) @Nullable String conversation,
            @RequestHeader(name = "Holdpoint-Wait", required = false) @Nullable Integer wait,
            @RequestHeader(name = "Idempotency-Key", required = false) @Nullable String idempotencyKey,
            @RequestHeader(required = false) @Nullable String traceparent, HttpServletRequest request,
            HttpServletResponse response) throws IOException {
        Party party = party(access, subject, conversation);
        Creation creation = Creation.read(body);
        var terms = new Terms(idempotencyKey, TraceIds.in(traceparent), wait == null ? null : Waits.of(wait),
                () -> callers.stillAdmitted(request));
        if (creation.streams()) {
            try (var stream = new ClientStream(response)) {
                responder.create(party, creation, terms, stream);
            }
        } else {
            byte[] json = Json.bytes(responder.create(party, creation, terms, Listener.NOT_STREAMING));
            response.setContentType(MediaType.APPLICATION_JSON_VALUE);
            response.setContentLength(json.length);
            response.getOutputStream().write(json);
        }
    }

    @GetMapping("/{responseId}")
    @Operation(summary = "Read a stored response")
    @ApiResponse(responseCode = "200", description = "The response")
    JsonNode readResponse(Access access, @PathVariable String responseId,
            @RequestHeader(name = SUBJECT, required = false) @Nullable String subject,
            @Parameter(hidden = true) @RequestParam(defaultValue = "false") boolean stream) {
        Party party = party(access, subject, null);
        if (stream) {
            throw ApiError.unsupported("stream", "A stored response has ended, so read it whole.");
        }
        return histories.response(party, responseId).orElseThrow(ResponsesController::noSuchResponse);
    }

    @DeleteMapping("/{responseId}")
    @Operation(summary = "Delete a stored response")
    @ApiResponse(responseCode = "200", description = "Deleted")
    JsonNode deleteResponse(Access access, @PathVariable String responseId,
            @RequestHeader(name = SUBJECT, required = false) @Nullable String subject) {
        if (!histories.delete(party(access, subject, null), responseId)) {
            throw noSuchResponse();
        }
        return Json.object().put("id", responseId).put("object", "response").put("deleted", true);
    }

    @ExceptionHandler
    ResponseEntity<ObjectNode> refuse(ApiError error) {
        return error.entity();
    }

    private static Party party(Access access, @Nullable String subject, @Nullable String conversation) {
        access.requireAny(Scope.CALL);
        return new Party(access, access.subject(decoded(SUBJECT, subject)),
                access.conversation(decoded(CONVERSATION, conversation)));
    }

    /** As at the MCP door: clients put other text into a header in different encodings, and a guess could be wrong. */
    private static @Nullable String decoded(String header, @Nullable String value) {
        return value == null
                ? null
                : HeaderValues.read(value).orElseThrow(() -> Problem.badRequest(
                        header + " must be ASCII. Send any other text as =?base64?<its UTF-8 in Base64>?=."));
    }

    private static Problem noSuchResponse() {
        return Problem.notFound("No stored response of this subject has that id.");
    }
}
