package dev.holdpoint.call;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.call.Dispatch.Flight;
import dev.holdpoint.connector.Continuation;
import dev.holdpoint.event.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The state machine: the steps that take a call from one version to the next, each with its audit event. It does no
 * I/O, and what it builds counts only if {@link Ledger} still finds the version that it began from.
 */
final class Transition {

    static final String SYSTEM = "system";
    static final String SERVER = "server";

    private final Call before;
    private final Instant now;
    private final String actor;
    private final List<Event> events = new ArrayList<>(2);
    private CallStatus status;
    private Dispatch dispatch;
    private Call.Approval approval;
    private int serverRounds;
    private int signIns;
    private boolean cancelling;
    private boolean streamLost;
    private @Nullable InputRequest request;
    private @Nullable Report newReport;
    private @Nullable Ending ending;
    private @Nullable ObjectNode paramsToStore;
    private @Nullable Continuation toRelease;

    Transition(Call before, Instant now, String actor) {
        this.before = before;
        this.now = now;
        this.actor = actor;
        status = before.status();
        dispatch = before.dispatch();
        approval = before.approval();
        serverRounds = before.serverRounds();
        signIns = before.signIns();
        cancelling = before.cancelling();
        streamLost = before.streamLost();
        request = before.request();
        ending = before.ending();
    }

    Transition start(ObjectNode params, String caller) {
        List<JsonNode> arguments = params.has("arguments") ? List.of(params.get("arguments")) : List.of();
        events.add(before.origin().event("call.started", now, caller, null, Measures.of(arguments)));
        return this;
    }

    /** Offers what only the driving node has. The params are stored only if the call outlives this attempt. */
    Transition carrying(@Nullable ObjectNode params, @Nullable Report latest) {
        paramsToStore = params;
        newReport = latest;
        return this;
    }

    /** Begins a new attempt, which fences the one before. */
    Transition handTo(@Nullable UUID node) {
        dispatch = dispatch.handedTo(node);
        return this;
    }

    Transition adopt(UUID node) {
        return handTo(node).audit("call.adopted", Map.of());
    }

    /** Says, before anything is sent, that the tool may run from now on. */
    Transition send(@Nullable UUID credentialId) {
        if (cancelling && dispatch.flight() != Flight.RESUMABLE) {
            return ground().stop(Ending.CANCELLED);
        }
        boolean resumable = dispatch.flight() == Flight.RESUMABLE || dispatch.isTied(Continuation.Tie.RESUMABLE);
        dispatch = dispatch.pinning(credentialId)
                .with(resumable ? Flight.RESUMABLE : Flight.SENT, dispatch.continuation());
        return this;
    }

    /** What was last sent is known not to have run. A task that began earlier still may. */
    Transition ground() {
        if (dispatch.flight() == Flight.SENT) {
            dispatch = dispatch.with(Flight.NONE, dispatch.continuation());
        }
        return this;
    }

    Transition defer(Continuation continuation) {
        boolean first = dispatch.flight() != Flight.RESUMABLE;
        dispatch = dispatch.with(Flight.RESUMABLE, continuation);
        return first ? audit("call.deferred", Map.of()) : this;
    }

    /** The tool has stopped at a question, and goes on only through this continuation. */
    Transition halt(Continuation continuation) {
        dispatch = dispatch.with(Flight.NONE, continuation);
        return this;
    }

    Transition ask(UUID requestId, List<Question> questions) {
        if (cancelling) {
            return stop(Ending.CANCELLED);
        }
        int round = request == null ? 1 : request.round() + 1;
        request = InputRequest.open(requestId, round, questions, now, before.origin().inputTimeout());
        serverRounds += request.asker() == InputRequest.Asker.SERVER ? 1 : 0;
        signIns += request.asker() == InputRequest.Asker.AUTHORIZATION ? 1 : 0;
        status = CallStatus.INPUT_REQUIRED;
        return audit("input_request.created", Measures.ofQuestions(questions));
    }

    /** Lets the gate choose the credential anew, since the one that a sign-in replaces has run nothing. */
    Transition unpin() {
        dispatch = dispatch.unpinned();
        return this;
    }

    Transition resolve(RequestStatus how, Map<String, Object> detail) {
        if (how == RequestStatus.ACCEPTED && pending().asker() == InputRequest.Asker.APPROVAL) {
            approval = Call.Approval.GIVEN;
        }
        return close(how, null, detail);
    }

    /** A task that was being polled gets back the time that the sign-in took. */
    Transition signedIn() {
        Continuation paused = dispatch.continuation();
        if (paused != null) {
            dispatch = dispatch.with(dispatch.flight(), paused.after(Duration.between(pending().createdAt(), now)));
        }
        return resolve(RequestStatus.ACCEPTED, Map.of());
    }

    Transition withdraw(Note why) {
        return close(RequestStatus.WITHDRAWN, why, Map.of("cause", Words.of(why)));
    }

    Transition withdrawIfPending(Note why) {
        return status == CallStatus.INPUT_REQUIRED ? withdraw(why) : this;
    }

    /** The answer provably never reached the tool, so its request is open again, with the same id and deadline. */
    Transition reopen(InputRequest claimed, Note why) {
        dispatch = dispatch.with(Flight.NONE, dispatch.continuation());
        if (cancelling) {
            return stop(Ending.CANCELLED);
        }
        if (claimed.asker() == InputRequest.Asker.APPROVAL) {
            approval = Call.Approval.DEMANDED;
        }
        request = claimed.noting(why);
        streamLost |= why == Note.STREAM_LOST;
        status = CallStatus.INPUT_REQUIRED;
        return audit("input_request.reopened", Map.of("cause", Words.of(why), "needsRerun", request.needsRerun()));
    }

    /** The server is done with the question, so nothing is left there to release. */
    Transition forgetContinuation() {
        dispatch = dispatch.with(Flight.NONE, null);
        return this;
    }

    Transition needRerun(Note why) {
        request = pending().noting(why);
        streamLost |= why == Note.STREAM_LOST;
        return handTo(null).audit("input_request.needs_rerun", Map.of("cause", Words.of(why)));
    }

    /** What the tool did while it waited can no longer be found out, which every notice says from now on. */
    Transition loseSight() {
        streamLost = true;
        return this;
    }

    Transition rerun() {
        return forgetContinuation().audit("call.rerun", Map.of());
    }

    Transition remindIfDue() {
        if (status != CallStatus.INPUT_REQUIRED || now.isBefore(pending().dueAt())) {
            return this;
        }
        request = pending().reminded();
        return audit("input_request.expiring", Map.of("expiresAt", request.expiresAt().toString()));
    }

    /** Ends a call that is not running. One that may be is marked, so that its result can still arrive. */
    Transition cancel() {
        if (status == CallStatus.INPUT_REQUIRED) {
            return resolve(RequestStatus.CANCELLED, Map.of()).stop(Ending.CANCELLED);
        }
        if (dispatch.flight() == Flight.NONE) {
            return stop(Ending.CANCELLED);
        }
        if (cancelling) {
            return this;
        }
        cancelling = true;
        return audit("call.cancel_requested", Map.of());
    }

    Transition expire() {
        return resolve(RequestStatus.EXPIRED, Map.of()).stop(Ending.EXPIRED);
    }

    /** Ends the call from our side and releases the server. If the tool may be running, the ending says so. */
    Transition stop(Ending why) {
        toRelease = dispatch.continuation();
        if (dispatch.flight() != Flight.NONE) {
            return end(why.inDoubt());
        }
        boolean unwatched = before.dispatch().node() == null && toRelease != null && toRelease.mayGoOnUnanswered();
        return end(unwatched && !streamLost ? why.adding(Notices.UNWATCHED) : why);
    }

    /** Ends the call as the server did. */
    Transition end(Ending how) {
        if (status.hasEnded()) {
            throw new IllegalStateException("The call has already ended");
        }
        if (status == CallStatus.INPUT_REQUIRED) {
            withdraw(Note.CALL_ENDED);
        }
        status = how.status();
        ending = how;
        dispatch = dispatch.handedTo(null).with(Flight.NONE, null);
        return audit("call." + status.word(), how.result() == null
                ? Map.of("code", requireNonNull(how.code()))
                : Map.of("bytes", Measures.bytes(how.result()), "isError", Reactions.isError(how.result())));
    }

    Call before() {
        return before;
    }

    Call after() {
        return new Call(before.origin(), before.version() + 1, status, now, dispatch, approval, serverRounds, signIns,
                cancelling, streamLost, request, newReport == null ? before.report() : newReport, ending);
    }

    Instant now() {
        return now;
    }

    boolean changesAnything() {
        return !events.isEmpty() || !dispatch.equals(before.dispatch());
    }

    List<Event> events() {
        return events;
    }

    @Nullable
    ObjectNode paramsToStore() {
        boolean outlivesAttempt = status == CallStatus.INPUT_REQUIRED || dispatch.flight() == Flight.RESUMABLE;
        return outlivesAttempt ? paramsToStore : null;
    }

    @Nullable
    Report newReport() {
        return newReport;
    }

    @Nullable
    Continuation toRelease() {
        return toRelease;
    }

    private Transition close(RequestStatus how, @Nullable Note why, Map<String, Object> detail) {
        request = pending().resolved(how, why, now);
        status = CallStatus.WORKING;
        return audit("input_request." + how.word(), detail);
    }

    private InputRequest pending() {
        if (request == null || request.status() != RequestStatus.PENDING) {
            throw new IllegalStateException("The call has no pending request");
        }
        return request;
    }

    private Transition audit(String type, Map<String, Object> detail) {
        UUID requestId = type.startsWith("input_request.") ? requireNonNull(request).id() : null;
        events.add(before.origin().event(type, now, actor, requestId, detail));
        return this;
    }
}
