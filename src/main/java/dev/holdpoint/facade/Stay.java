package dev.holdpoint.facade;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.call.RequestView;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The terms on which a request stays with a call.
 *
 * @param owner whether the request is the call's own, so that giving it up gives up the call
 * @param beganHere whether the call went out from this node, which then hears its progress at first hand
 * @param limit how long it waits while no ask is open; null for as long as the call takes
 * @param outwaited a pending request that is no news to the client, and so no reason to return
 * @param openAsk the ask that a resumed stream has already carried
 * @param mistake why the last answer was not taken
 */
record Stay(boolean owner, boolean beganHere, @Nullable Duration limit, @Nullable UUID outwaited,
        @Nullable String openAsk,
        @Nullable Mistake mistake) {

    /** Under the 60 seconds after which SDKs and proxies commonly give up on a request. */
    static final Duration USUAL_LIMIT = Duration.ofSeconds(45);

    record Mistake(Ticket ticket, String complaint) {}

    static Stay starting() {
        return new Stay(true, true, null, null, null, null);
    }

    static Stay rejoining(@Nullable String openAsk) {
        return new Stay(true, false, null, null, openAsk, null);
    }

    static Stay watching(Duration limit) {
        return new Stay(false, false, limit, null, null, null);
    }

    Stay outwaiting(UUID requestId) {
        return new Stay(owner, beganHere, requireNonNullElse(limit, USUAL_LIMIT), requestId, openAsk, mistake);
    }

    Stay after(Mistake made) {
        return new Stay(owner, beganHere, limit, outwaited, openAsk, made);
    }

    boolean outwaits(RequestView request) {
        return request.id().equals(outwaited);
    }

    Optional<Mistake> mistakeAt(RequestView request) {
        return Optional.ofNullable(mistake).filter(made -> made.ticket().requestId().equals(request.id()));
    }
}
