package dev.holdpoint.event;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Texts;
import dev.holdpoint.api.WaitingRoom;
import dev.holdpoint.api.Waits;
import dev.holdpoint.event.EventLog.Entry;
import dev.holdpoint.event.EventLog.Page;
import dev.holdpoint.memory.Weights;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Caller;
import dev.holdpoint.tenancy.Callers;
import dev.holdpoint.tenancy.Scope;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Events", description = "With `Accept: text/event-stream` these routes stream, from `Last-Event-ID`.")
@RestController
class FeedController {

    /** {@code next} is always given, to wait from. {@code more} says that the page was full. */
    record EventList(List<Event> events, String next, boolean more) {}

    private final Feed feed;
    private final EventStream stream;
    private final Callers callers;
    private final WaitingRoom waitingRoom;

    FeedController(Feed feed, EventStream stream, Callers callers, WaitingRoom waitingRoom) {
        this.feed = feed;
        this.stream = stream;
        this.callers = callers;
        this.waitingRoom = waitingRoom;
    }

    @Operation(summary = "Read an instance's events, oldest first. Needs `call` or `manage`")
    @GetMapping("/v1/instances/{instance}/mcp/events")
    @Nullable
    EventList readEvents(Access access, Paging paging, @RequestParam @Nullable String after,
            @RequestParam @Nullable UUID callId, @RequestParam @Nullable String subject,
            @RequestParam @Nullable String conversation, @RequestParam @Nullable List<String> type,
            @RequestParam(defaultValue = "0") int wait, HttpServletRequest request, HttpServletResponse response) {
        access.requireAny(Scope.CALL, Scope.MANAGE);
        var selection = new Selection(access.tenantId(), access.instance(), access.subject(subject),
                access.conversation(conversation), callId, Selection.types(type));
        return respond(access.caller(), selection, paging, after, Waits.of(wait), request, response);
    }

    @Operation(summary = "Read the events of the whole tenant, oldest first. Needs `manage`")
    @GetMapping("/v1/events")
    @Nullable
    EventList readTenantEvents(Caller caller, Paging paging, @RequestParam @Nullable String after,
            @RequestParam @Nullable String subject, @RequestParam @Nullable List<String> type,
            @RequestParam(defaultValue = "0") int wait, HttpServletRequest request, HttpServletResponse response) {
        caller.requireManagingTenant();
        var selection = new Selection(caller.tenantId(), null, Texts.optional("subject", subject, Caller.MAX_ID_LENGTH),
                null, null, Selection.types(type));
        return respond(caller, selection, paging, after, Waits.of(wait), request, response);
    }

    private @Nullable EventList respond(Caller caller, Selection selection, Paging paging, @Nullable String after,
            Duration wait, HttpServletRequest request, HttpServletResponse response) {
        // A browser that reconnects repeats its first URL, so the header must win.
        String resumed = request.getHeader("Last-Event-ID");
        Cursor from = feed
                .cursor(resumed != null && !resumed.isBlank() ? resumed : after != null ? after : paging.cursor());
        UUID tenantId = requireNonNull(selection.tenantId());
        String accepted = request.getHeader(HttpHeaders.ACCEPT);
        if (accepted != null && accepted.contains(MediaType.TEXT_EVENT_STREAM_VALUE)) {
            try (var _ = waitingRoom.enter(tenantId, Weights.REQUEST)) {
                stream.send(selection, from, () -> callers.stillAdmitted(request), response);
            }
            return null;
        }
        try (var _ = waitingRoom.enterFor(tenantId, wait)) {
            Page<Event> page = feed.read(selection, from, paging.limit(), wait);
            if (wait.isPositive() && !page.entries().isEmpty()) {
                callers.readmission(request, caller).run();
            }
            return new EventList(page.entries().stream().map(Entry::value).toList(), page.next().encode(), page.full());
        }
    }
}
