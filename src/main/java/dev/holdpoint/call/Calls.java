package dev.holdpoint.call;

import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Problem;
import dev.holdpoint.endpoint.Standing;
import dev.holdpoint.store.Ids;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Scope;
import dev.holdpoint.vault.Vault;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Starts, reads and cancels calls, for every door. Failures are {@link Problem}s. */
@Component
public class Calls {

    /** A page of calls, newest first, without results. */
    public record CallPage(List<CallView> calls, @Nullable String next) {}

    private final Gate gate;
    private final Driver driver;
    private final Transitions transitions;
    private final Cancellations cancellations;
    private final CallReader reader;
    private final Listings listings;
    private final OpenCalls openCalls;
    private final Vigils vigils;
    private final Vault vault;

    Calls(Gate gate, Driver driver, Transitions transitions, Cancellations cancellations, CallReader reader,
            Listings listings, OpenCalls openCalls, Vigils vigils, Vault vault) {
        this.gate = gate;
        this.driver = driver;
        this.transitions = transitions;
        this.cancellations = cancellations;
        this.reader = reader;
        this.listings = listings;
        this.openCalls = openCalls;
        this.vigils = vigils;
        this.vault = vault;
    }

    /** Returns when the call ends, pauses or outlasts the wait. The call goes on whatever becomes of its caller. */
    public CallView start(Access access, NewCall request, Duration wait, Observer observer) {
        access.requireAny(Scope.CALL);
        Deadline deadline = Deadline.after(wait);
        Idempotency idempotency = Idempotency.of(vault, access, request);
        try {
            Optional<Following> started = startNew(access, request, idempotency, deadline, observer);
            if (started.isPresent()) {
                try (Following following = started.get()) {
                    return following.known();
                }
            }
        } catch (Problem refusal) {
            // A repeat gets its call even if a new one would be refused by now.
            return repeat(access, idempotency, deadline, observer).orElseThrow(() -> refusal);
        }
        return repeat(access, idempotency, deadline, observer).orElseThrow(Calls::noSuchCall);
    }

    /** As {@link #start}, without an idempotency key, for a caller who stays with the call after the wait. */
    public Following startAndFollow(Access access, NewCall request, Duration wait, Observer observer) {
        access.requireAny(Scope.CALL);
        return startNew(access, request, null, Deadline.after(wait), observer).orElseThrow(Calls::noSuchCall);
    }

    public Following follow(Access access, UUID callId, Observer observer) {
        access.requireAny(Scope.CALL);
        return Following.from(vigils.begin(callId, observer), access, _ -> Optional.of(find(access, callId)))
                .orElseThrow();
    }

    /** Waits until the call ends or, with {@code after}, until its version is greater. */
    public CallView read(Access access, UUID callId, @Nullable Integer after, Duration wait, Observer observer) {
        access.requireAny(Scope.CALL, Scope.MANAGE);
        return awaitCall(access, callId, call -> after != null && call.version() > after, Deadline.after(wait),
                observer);
    }

    /** Waits until the call ends, or is paused on another request than the one that the caller knows of. */
    public CallView awaitNews(Access access, UUID callId, @Nullable UUID knownRequest, Duration wait,
            Observer observer) {
        access.requireAny(Scope.CALL);
        return awaitCall(access, callId,
                call -> !call.isWorking() && (knownRequest == null || !call.isAt(knownRequest)),
                Deadline.after(wait), observer);
    }

    public CallView cancel(Access access, UUID callId) {
        access.requireAny(Scope.CALL);
        return CallView.of(cancellations.cancel(find(access, callId), access.caller().actor()), access);
    }

    /** Cancels the open calls that were started with this reference. */
    public void cancelByReference(Access access, String reference) {
        access.requireAny(Scope.CALL);
        openCalls.map(openCalls.matching(Where.within(access, "c", null, null).and("c.reference = ?", reference)),
                call -> cancellations.cancel(call, access.caller().actor()));
    }

    /** Cancels every open call of one subject's conversation. */
    List<CallView> cancel(Access access, String conversation, @Nullable String subject) {
        access.requireAny(Scope.CALL);
        if (subject != null && !access.sees(subject, conversation)) {
            throw Problem.notFound("No such conversation is within this key's reach.");
        }
        Where where = Where.within(access, "c", subject, conversation);
        return openCalls.map(
                openCalls.matching(access.subject(subject) == null ? where.and("c.subject is null") : where),
                call -> CallView.listed(cancellations.cancel(call, access.caller().actor()), access));
    }

    CallPage list(Access access, CallFilter filter, Paging paging) {
        access.requireAny(Scope.CALL, Scope.MANAGE);
        Instant now = transitions.now();
        Listings.Page page = listings.calls(filter.where(access, now), paging);
        return new CallPage(
                reader.open(page).map(call -> CallView.listed(call.asOf(now), access)).toList(),
                page.next());
    }

    static Problem noSuchCall() {
        return Problem.notFound("No such call is within this key's reach.");
    }

    private Optional<Following> startNew(Access access, NewCall request, @Nullable Idempotency idempotency,
            Deadline deadline, Observer observer) {
        Standing standing = gate.standing(access, request).orElseThrow(() -> Problem.notFound(
                "The instance has no endpoint named " + request.endpoint()
                        + ". Register it with PUT /endpoints/{name}."));
        var origin = new Origin(Ids.next(), access.tenantId(), access.instance(), request.endpoint(),
                standing.endpointId(), standing.host(), request.method(), request.name(),
                access.subject(request.subject()), access.conversation(request.conversation()), request.reference(),
                request.traceId() == null ? TraceIds.random() : request.traceId(), request.inputTimeout(), idempotency,
                transitions.now());
        Call call = Call.begin(origin, driver.volunteer(),
                request.needsApproval() ? Call.Approval.DEMANDED : Call.Approval.BY_RULE);
        return Following.from(vigils.begin(call.id(), observer), access,
                vigil -> driver.start(call, request.paramsToSend(), standing, access.caller().actor(), deadline)
                        .map(stored -> vigil.whileWorking(stored, deadline)));
    }

    private Optional<CallView> repeat(Access access, @Nullable Idempotency idempotency, Deadline deadline,
            Observer observer) {
        if (idempotency == null) {
            return Optional.empty();
        }
        return reader.byKey(access.tenantId(), idempotency).map(first -> {
            if (!idempotency.isRepeatOf(first.origin().idempotency())) {
                throw new Problem(HttpStatus.CONFLICT, "idempotency_conflict",
                        "This Idempotency-Key came with another body before. Use a new key for a new call.");
            }
            return awaitCall(access, first.id(), call -> !call.isWorking(), deadline, observer);
        });
    }

    private CallView awaitCall(Access access, UUID callId, Predicate<Call> wanted, Deadline deadline,
            Observer observer) {
        try (var vigil = vigils.begin(callId, observer)) {
            return CallView.of(vigil.until(find(access, callId), wanted, deadline), access);
        }
    }

    private Call find(Access access, UUID callId) {
        return reader.byId(access.tenantId(), callId).filter(call -> call.origin().isVisibleTo(access))
                .orElseThrow(Calls::noSuchCall);
    }
}
