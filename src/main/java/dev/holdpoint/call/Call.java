package dev.holdpoint.call;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One version of a call. Version 0 is not stored yet.
 *
 * @param streamLost the stream or task that held a question was lost, so the tool may have gone on unseen
 * @param request the latest input request, in any status
 */
record Call(Origin origin, int version, CallStatus status, Instant updatedAt, Dispatch dispatch, Approval approval,
        int serverRounds, int signIns, boolean cancelling, boolean streamLost, @Nullable InputRequest request,
        @Nullable Report report, @Nullable Ending ending) {

    enum Approval {
        /** The consent rules say whether one is needed. */
        BY_RULE,
        /** The caller wants one even where the rules allow the tool. */
        DEMANDED,
        GIVEN
    }

    static Call begin(Origin origin, UUID node, Approval approval) {
        return new Call(origin, 0, CallStatus.WORKING, origin.createdAt(),
                new Dispatch(1, node, Dispatch.Flight.NONE, null, null), approval, 0, 0, false, false, null, null,
                null);
    }

    UUID id() {
        return origin.id();
    }

    Call orNewer(@Nullable Call other) {
        return other != null && other.version > version ? other : this;
    }

    boolean isStored() {
        return version > 0;
    }

    boolean isWorking() {
        return status == CallStatus.WORKING;
    }

    boolean hasEnded() {
        return status.hasEnded();
    }

    @Nullable
    InputRequest pending() {
        return request != null && request.status() == RequestStatus.PENDING ? request : null;
    }

    boolean isAt(UUID requestId) {
        return request != null && request.id().equals(requestId);
    }

    boolean isOverdue(Instant now) {
        InputRequest pending = pending();
        return pending != null && !now.isBefore(pending.expiresAt());
    }

    /** The call as the clock has it, whether or not the sweeper has stored that yet. */
    Call asOf(Instant now) {
        return isOverdue(now)
                ? new Transition(this, requireNonNull(request).expiresAt(), Transition.SYSTEM).expire().after()
                : this;
    }
}
